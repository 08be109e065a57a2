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
  %9 = phi i64 [0, %entry], [%10, %after40]
  br i1 (icmp slt i64 %9, 1), label %body23, label %after24
body23:
  %11 = load i16, ptr (getelementptr i16, ptr %3, i64 0), align 1
  %12 = load i64, ptr (getelementptr i64, ptr %4, i64 0), align 1
  %13 = getelementptr i32, ptr %5, i32 0
  %14 = select i1 (icmp slt i64 %12, 0), i64 (add i64 %12, %7), i64 %12
  %15 = icmp ult i64 %14, %7
  store i32 1, ptr (select i1 (xor i1 %15, -1), ptr %13, ptr %2), align 1
  br label %head38
head38:
  %16 = phi i64 [0, %body23], [%17, %body39]
  br i1 (icmp slt i64 %16, 1), label %body39, label %after40
body39:
  %18 = select i1 %15, i64 %14, i64 -1
  store i16 %11, ptr (select i1 (icmp ult i64 %18, %7), ptr (getelementptr i16, ptr %6, i64 (mul i64 %18, %8)), ptr %2), align 1
  %17 = add nsw i64 %16, 1
  br label %head38
after40:
  %10 = add nsw i64 %9, 1
  br label %head22
after24:
  ret void
}
