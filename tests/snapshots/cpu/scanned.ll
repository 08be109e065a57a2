define void @scanned_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [4 x i64], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %9 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  %10 = sext i32 %0 to i64
  %11 = mul i64 %10, 8
  %12 = select i1 (icmp slt i64 %10, %6), i64 (add i64 %11, 8), i64 %7
  br label %head28
head28:
  %13 = phi i64 [%11, %entry], [%14, %after37]
  br i1 (icmp slt i64 %13, %12), label %body29, label %after30
body29:
  %15 = sext i32 0 to i64
  %16 = getelementptr i64, ptr %3, i64 %15
  store <4 x i64> splat (i64 0), ptr %16, align 1
  br label %head35
head35:
  %17 = phi i64 [0, %body29], [%18, %body36]
  br i1 (icmp slt i64 %17, 8), label %body36, label %after37
body36:
  %19 = mul i64 %13, %8
  %20 = add i64 %17, %15
  %21 = sext <4 x i32> (load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %19, %20)), align 1) to <4 x i64>
  %22 = shufflevector <4 x i64> %21, <4 x i64> %21, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %23 = add <4 x i64> %21, %22
  %24 = shufflevector <4 x i64> %23, <4 x i64> %23, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %25 = load <4 x i64>, ptr %16, align 1
  store <4 x i64> (add <4 x i64> %25, (add <4 x i64> %23, %24)), ptr %16, align 1
  %26 = add i64 (mul i64 %13, %9), %20
  %27 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %28 = icmp eq <4 x i32> (and <4 x i32> %27, splat (i32 2)), splat (i32 0)
  %29 = select <4 x i1> (icmp eq <4 x i32> (and <4 x i32> %27, splat (i32 1)), splat (i32 0)), <4 x i64> %21, <4 x i64> (add <4 x i64> %22, %21)
  store <4 x i64> (add <4 x i64> %25, (select <4 x i1> %28, <4 x i64> %29, <4 x i64> (add <4 x i64> %24, %29))), ptr (getelementptr i64, ptr %5, i64 %26), align 1
  %18 = add nsw i64 %17, 4
  br label %head35
after37:
  %14 = add nsw i64 %13, 1
  br label %head28
after30:
  ret void
}
