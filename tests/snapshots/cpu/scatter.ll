define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  ; ... 5 more of the last 1 lines: 948f6e13
  %11 = sext i32 %0 to i64
  %12 = mul i64 (udiv i64 %11, %5), %6
  br label %head31
head31:
  %13 = phi i64 [%12, %entry], [%14, %after43]
  br i1 (icmp slt i64 %13, 1), label %body32, label %after33
body32:
  %15 = urem i64 %11, %5
  %16 = mul i64 %15, 201
  %17 = select i1 (icmp slt i64 %15, %7), i64 (add i64 %16, 201), i64 %8
  br label %head41
head41:
  %18 = phi i64 [%16, %body32], [%19, %body42]
  br i1 (icmp slt i64 %18, %17), label %body42, label %after43
body42:
  store i16 (load i16, ptr (getelementptr i16, ptr %3, i64 (mul i64 %18, %9)), align 1), ptr (getelementptr i16, ptr %4, i64 (mul i64 %18, %10)), align 1
  %19 = add nsw i64 %18, 1
  br label %head41
after43:
  %14 = add nsw i64 %13, 1
  br label %head31
after33:
  ret void
}
define void @loops_scalars_k1(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  br label %head22
head22:
  %9 = phi i64 [0, %entry], [%10, %after29]
  br i1 (icmp slt i64 %9, 1), label %body23, label %after24
body23:
  br label %head27
head27:
  %11 = phi i64 [0, %body23], [%12, %body28]
  br i1 (icmp slt i64 %11, 1), label %body28, label %after29
body28:
  %13 = load i16, ptr (getelementptr i16, ptr %3, i64 0), align 1
  %14 = load i64, ptr (getelementptr i64, ptr %4, i64 0), align 1
  %15 = getelementptr i32, ptr %5, i32 0
  %16 = select i1 (icmp slt i64 %14, 0), i64 (add i64 %14, %7), i64 %14
  %17 = icmp ult i64 %16, %7
  store i32 1, ptr (select i1 (xor i1 %17, -1), ptr %15, ptr %2), align 1
  %18 = select i1 %17, i64 %16, i64 -1
  store i16 %13, ptr (select i1 (icmp ult i64 %18, %7), ptr (getelementptr i16, ptr %6, i64 (mul i64 %18, %8)), ptr %2), align 1
  %12 = add nsw i64 %11, 1
  br label %head27
after29:
  %10 = add nsw i64 %9, 1
  br label %head22
after24:
  ret void
}
