define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  br label %head13
head13:
  %6 = phi i64 [0, %entry], [%7, %after24]
  br i1 (icmp slt i64 %6, 1), label %body14, label %after15
body14:
  %8 = load i32, ptr (getelementptr i32, ptr %3, i64 0), align 1
  %9 = load i32, ptr (getelementptr i32, ptr %4, i64 0), align 1
  br label %head22
head22:
  %10 = phi i64 [0, %body14], [%11, %body23]
  br i1 (icmp slt i64 %10, 1), label %body23, label %after24
body23:
  %12 = and i1 (icmp sle i32 0, %9), (icmp slt i32 %9, 32)
  %13 = icmp eq i32 %9, 0
  %14 = icmp eq i32 %9, -1
  %15 = call i32 @llvm.smin.i32(i32 (call i32 @llvm.smax.i32(i32 (sub i32 zeroinitializer, (mul i32 (sub i32 (add i32 %8, %9), %9), %9)), i32 %9)), i32 %9)
  %16 = select i1 (icmp slt i32 %15, %9), i32 %15, i32 %9
  %17 = select i1 (icmp sle i32 %16, %9), i32 %16, i32 %9
  %18 = select i1 (icmp eq i32 %17, %9), i32 %17, i32 %9
  %19 = select i1 (icmp ne i32 %18, %9), i32 %18, i32 %9
  %20 = sub i32 zeroinitializer, %19
  %21 = select i1 (or i1 %13, %14), i32 1, i32 %9
  %22 = sdiv i32 %19, %21
  %23 = srem i32 %19, %21
  %24 = xor i1 (icmp eq i32 %23, 0), -1
  %25 = icmp slt i32 %23, 0
  %26 = icmp slt i32 %21, 0
  %27 = srem i32 (select i1 %13, i32 0, i32 (select i1 %14, i32 %20, i32 (sub i32 %22, (zext i1 (and i1 %24, (xor i1 %25, %26)) to i32)))), %21
  %28 = xor i32 (xor i32 (or i32 (and i32 (select i1 (and i1 (xor i1 (icmp eq i32 %27, 0), -1), (xor i1 (icmp slt i32 %27, 0), %26)), i32 (add i32 %27, %21), i32 %27), %9), %9), %9), -1
  %29 = select i1 %12, i32 %9, i32 0
  %30 = select i1 %12, i32 (shl i32 %28, %29), i32 0
  store i32 (select i1 %12, i32 (ashr i32 %30, %29), i32 (sub i32 zeroinitializer, (zext i1 (icmp slt i32 %30, 0) to i32))), ptr (getelementptr i32, ptr %5, i64 0), align 1
  %11 = add nsw i64 %10, 1
  br label %head22
after24:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
