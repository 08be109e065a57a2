define void @scalar_scan_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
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
  %16 = mul i64 %15, 48
  %17 = select i1 (icmp slt i64 %15, %7), i64 (add i64 %16, 48), i64 %8
  br label %head41
head41:
  %18 = phi i64 [%16, %body32], [%19, %after48]
  br i1 (icmp slt i64 %18, %17), label %body42, label %after43
body42:
  br label %head46
head46:
  %20 = phi i64 [0, %body42], [%21, %body47]
  %22 = phi i64 [0, %body42], [%23, %body47]
  br i1 (icmp slt i64 %20, 3), label %body47, label %after48
body47:
  %24 = load i32, ptr (getelementptr i32, ptr %3, i64 (add i64 (mul i64 %18, %9), %20)), align 1
  %25 = add i64 (mul i64 %18, %10), %20
  %23 = add i64 %22, (sext i32 %24 to i64)
  store i64 %23, ptr (getelementptr i64, ptr %4, i64 %25), align 1
  %21 = add nsw i64 %20, 1
  br label %head46
after48:
  %19 = add nsw i64 %18, 1
  br label %head41
after43:
  %14 = add nsw i64 %13, 1
  br label %head31
after33:
  ret void
}
