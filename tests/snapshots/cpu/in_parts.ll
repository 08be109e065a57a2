define void @columns_in_parts_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [2048 x i32], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 7 more of the last 1 lines: 870a3e3d
  %15 = sext i32 %0 to i64
  %16 = mul i64 %15, %7
  %17 = select i1 (icmp slt i64 %15, %8), i64 (add i64 %16, %7), i64 %9
  br label %head43
head43:
  %18 = phi i64 [%16, %entry], [%19, %after166]
  br i1 (icmp slt i64 %18, %17), label %body44, label %after45
body44:
  br label %head48
head48:
  %20 = phi i64 [0, %body44], [%21, %body49]
  br i1 (icmp slt i64 %20, 4), label %body49, label %after50
body49:
  store <4 x i32> splat (i32 -2147483648), ptr (getelementptr i32, ptr %3, i64 (add i64 %20, (sext i32 0 to i64))), align 1
  %21 = add nsw i64 %20, 4
  br label %head48
after50:
  %22 = urem i64 %18, %10
  %23 = mul i64 %22, 96
  %24 = select i1 (icmp slt i64 %22, %11), i64 (add i64 %23, 96), i64 %12
  %25 = sub i64 %24, (urem i64 (sub i64 %24, %23), 8)
  br label %head65
head65:
  %26 = phi i64 [%23, %after50], [%27, %after72]
  br i1 (icmp slt i64 %26, %25), label %body66, label %after67
body66:
  br label %head70
head70:
  %28 = phi i64 [0, %body66], [%29, %body71]
  br i1 (icmp slt i64 %28, 4), label %body71, label %after72
body71:
  %30 = add i64 %28, (sext i32 0 to i64)
  %31 = getelementptr i32, ptr %3, i64 %30
  %32 = load <4 x i32>, ptr %31, align 1
  %33 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %30, (mul i64 %26, %13))), align 1
  %34 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %30, (mul i64 (add i64 %26, 1), %13))), align 1
  ; ... 6 more of the last 1 lines: d78c2d88
  %41 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %33, <4 x i32> %34)), <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %35, <4 x i32> %36)))
  %42 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %37, <4 x i32> %38)
  %43 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %42, <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %39, <4 x i32> %40)))
  store <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %32, <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %41, <4 x i32> %43)))), ptr %31, align 1
  %29 = add nsw i64 %28, 4
  br label %head70
after72:
  %27 = add nsw i64 %26, 8
  br label %head65
after67:
  br label %head128
head128:
  %44 = phi i64 [%25, %after67], [%45, %after135]
  br i1 (icmp slt i64 %44, %24), label %body129, label %after130
body129:
  br label %head133
head133:
  %46 = phi i64 [0, %body129], [%47, %body134]
  br i1 (icmp slt i64 %46, 4), label %body134, label %after135
body134:
  %48 = add i64 %46, (sext i32 0 to i64)
  %49 = getelementptr i32, ptr %3, i64 %48
  %50 = load <4 x i32>, ptr %49, align 1
  %51 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %50, <4 x i32> (load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %48, (mul i64 %44, %13))), align 1))
  store <4 x i32> %51, ptr %49, align 1
  %47 = add nsw i64 %46, 4
  br label %head133
after135:
  %45 = add nsw i64 %44, 1
  br label %head128
after130:
  br i1 (icmp slt i64 0, %14), label %then149, label %after150
then149:
  br label %head152
head152:
  %52 = phi i64 [0, %then149], [%53, %body153]
  br i1 (icmp slt i64 %52, 4), label %body153, label %after154
body153:
  %54 = add i64 %52, (sext i32 0 to i64)
  store <4 x i32> (load <4 x i32>, ptr (getelementptr i32, ptr %3, i64 %54), align 1), ptr (getelementptr i32, ptr %5, i64 (add i64 (mul i64 %22, 4), %54)), align 1
  %53 = add nsw i64 %52, 4
  br label %head152
after154:
  br label %after150
after150:
  br i1 (icmp slt i64 %14, 1), label %then165, label %after166
then165:
  br label %head168
head168:
  %55 = phi i64 [0, %then165], [%56, %body169]
  br i1 (icmp slt i64 %55, 4), label %body169, label %after170
body169:
  %57 = add i64 %55, (sext i32 0 to i64)
  store <4 x i32> (load <4 x i32>, ptr (getelementptr i32, ptr %3, i64 %57), align 1), ptr (getelementptr i32, ptr %6, i64 %57), align 1
  %56 = add nsw i64 %55, 4
  br label %head168
after170:
  br label %after166
after166:
  %19 = add nsw i64 %18, 1
  br label %head43
after45:
  ret void
}
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>)
define void @join_k1(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  br label %head13
head13:
  %6 = phi i64 [0, %entry], [%7, %after20]
  br i1 (icmp slt i64 %6, 1), label %body14, label %after15
body14:
  br label %head18
head18:
  %8 = phi i64 [0, %body14], [%9, %after25]
  br i1 (icmp slt i64 %8, 4), label %body19, label %after20
body19:
  br label %head23
head23:
  %10 = phi i64 [0, %body19], [%11, %body24]
  %12 = phi <4 x i32> [splat (i32 -2147483648), %body19], [%13, %body24]
  br i1 (icmp slt i64 %10, %5), label %body24, label %after25
body24:
  %14 = load <4 x i32>, ptr (getelementptr i32, ptr %3, i64 (add i64 (mul i64 %10, 4), (add i64 %8, (sext i32 0 to i64)))), align 1
  %11 = add nsw i64 %10, 1
  %13 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %12, <4 x i32> %14)
  br label %head23
after25:
  store <4 x i32> %12, ptr (getelementptr i32, ptr %4, i64 (add i64 %8, (sext i32 0 to i64))), align 1
  %9 = add nsw i64 %8, 4
  br label %head18
after20:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>)
