define void @columns_in_parts_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  br label %head22
head22:
  %9 = phi i64 [0, %entry], [%10, %body23]
  br i1 (icmp slt i64 %9, 4), label %body23, label %after24
body23:
  store <4 x i32> splat (i32 -2147483648), ptr (getelementptr i32, ptr %3, i64 (add i64 (mul i64 (urem i64 (sext i32 %0 to i64), %5), 4), (add i64 %9, (sext i32 0 to i64)))), align 1
  %10 = add nsw i64 %9, 4
  br label %head22
after24:
  %11 = urem i64 (sext i32 %0 to i64), %5
  %12 = mul i64 %11, 96
  %13 = select i1 (icmp slt i64 %11, %6), i64 (add i64 %12, 96), i64 %7
  %14 = sub i64 %13, (urem i64 (sub i64 %13, %12), 8)
  br label %head44
head44:
  %15 = phi i64 [%12, %after24], [%16, %after51]
  br i1 (icmp slt i64 %15, %14), label %body45, label %after46
body45:
  br label %head49
head49:
  %17 = phi i64 [0, %body45], [%18, %body50]
  br i1 (icmp slt i64 %17, 4), label %body50, label %after51
body50:
  %19 = add i64 %17, (sext i32 0 to i64)
  %20 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %19, (mul i64 %15, %8))), align 1
  %21 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %19, (mul i64 (add i64 %15, 1), %8))), align 1
  ; ... 6 more of the last 1 lines: fec446dc
  %28 = getelementptr i32, ptr %3, i64 (add i64 (mul i64 %11, 4), %19)
  %29 = load <4 x i32>, ptr %28, align 1
  %30 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %20, <4 x i32> %21)), <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %22, <4 x i32> %23)))
  %31 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %24, <4 x i32> %25)), <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %26, <4 x i32> %27)))
  store <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %29, <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> %30, <4 x i32> %31)))), ptr %28, align 1
  %18 = add nsw i64 %17, 4
  br label %head49
after51:
  %16 = add nsw i64 %15, 8
  br label %head44
after46:
  br label %head109
head109:
  %32 = phi i64 [%14, %after46], [%33, %after116]
  br i1 (icmp slt i64 %32, %13), label %body110, label %after111
body110:
  br label %head114
head114:
  %34 = phi i64 [0, %body110], [%35, %body115]
  br i1 (icmp slt i64 %34, 4), label %body115, label %after116
body115:
  %36 = add i64 %34, (sext i32 0 to i64)
  %37 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 %36, (mul i64 %32, %8))), align 1
  %38 = getelementptr i32, ptr %3, i64 (add i64 (mul i64 %11, 4), %36)
  store <4 x i32> (call <4 x i32> @llvm.smax.v4i32(<4 x i32> (load <4 x i32>, ptr %38, align 1), <4 x i32> %37)), ptr %38, align 1
  %35 = add nsw i64 %34, 4
  br label %head114
after116:
  %33 = add nsw i64 %32, 1
  br label %head109
after111:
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
