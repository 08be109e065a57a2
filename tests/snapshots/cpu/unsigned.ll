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
  %8 = load i64, ptr (getelementptr i64, ptr %3, i64 0), align 1
  %9 = load i64, ptr (getelementptr i64, ptr %4, i64 0), align 1
  br label %head22
head22:
  %10 = phi i64 [0, %body14], [%11, %body23]
  br i1 (icmp slt i64 %10, 1), label %body23, label %after24
body23:
  %12 = and i1 (icmp ule i64 0, %9), (icmp ult i64 %9, 64)
  %13 = icmp eq i64 %9, 0
  %14 = call i64 @llvm.umin.i64(i64 (call i64 @llvm.umax.i64(i64 %8, i64 %9)), i64 %9)
  %15 = select i1 (icmp ult i64 %14, %9), i64 %14, i64 %9
  %16 = select i1 (icmp ule i64 %15, %9), i64 %15, i64 %9
  %17 = select i1 %13, i64 1, i64 %9
  %18 = urem i64 %16, %17
  %19 = xor i1 (icmp eq i64 %18, 0), -1
  %20 = icmp ult i64 %18, 0
  %21 = icmp ult i64 %17, 0
  %22 = select i1 (and i1 %19, (xor i1 %20, %21)), i64 (add i64 %18, %17), i64 %18
  %23 = udiv i64 %22, %17
  %24 = urem i64 %22, %17
  %25 = select i1 %13, i64 0, i64 (sub i64 %23, (zext i1 (and i1 (xor i1 (icmp eq i64 %24, 0), -1), (xor i1 (icmp ult i64 %24, 0), %21)) to i64))
  %26 = select i1 %12, i64 (lshr i64 %25, (select i1 %12, i64 %9, i64 0)), i64 (sub i64 zeroinitializer, (zext i1 (icmp ult i64 %25, 0) to i64))
  store i64 %26, ptr (getelementptr i64, ptr %5, i64 0), align 1
  %11 = add nsw i64 %10, 1
  br label %head22
after24:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
