define void @loops_vectors_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  br label %head10
head10:
  %5 = phi i64 [0, %entry], [%6, %after17]
  br i1 (icmp slt i64 %5, 1), label %body11, label %after12
body11:
  br label %head15
head15:
  %7 = phi i64 [0, %body11], [%8, %body16]
  br i1 (icmp slt i64 %7, 8), label %body16, label %after17
body16:
  %9 = add i64 %7, (sext i32 0 to i64)
  %10 = mul i64 %9, 2
  %11 = getelementptr i16, ptr %3, i64 (add i64 %10, 1)
  %12 = shufflevector <4 x i16> poison, <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %11, i64 0), align 1), <4 x i32> <i32 4, i32 6, i32 2, i32 3>
  %13 = zext <4 x i16> (shufflevector <4 x i16> %12, <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %11, i64 3), align 1), <4 x i32> <i32 0, i32 1, i32 5, i32 7>) to <4 x i32>
  %14 = bitcast <4 x i32> (shl <4 x i32> %13, splat (i32 16)) to <4 x float>
  %15 = shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 (add i64 (mul i64 %9, -2), 14), i32 0), <4 x i64> poison, <4 x i32> zeroinitializer
  %16 = getelementptr i16, ptr %3, <4 x i64> (add <4 x i64> %15, <i64 0, i64 -2, i64 -4, i64 -6>)
  %17 = shl <4 x i32> (zext <4 x i16> (call <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr> %16, i32 1, <4 x i1> splat (i1 true), <4 x i16> zeroinitializer)) to <4 x i32>), splat (i32 16)
  %18 = bitcast <4 x i32> %17 to <4 x float>
  %19 = bitcast <4 x float> (fmul <4 x float> %14, splat (float 0x4008000000000000)) to <4 x i32>
  %20 = trunc <4 x i32> (lshr <4 x i32> (add <4 x i32> (add <4 x i32> %19, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %19, splat (i32 16)), splat (i32 1))), splat (i32 16)) to <4 x i16>
  %21 = trunc <4 x i32> (lshr <4 x i32> (bitcast <4 x float> %18 to <4 x i32>), splat (i32 16)) to <4 x i16>
  %22 = shufflevector <4 x i16> %20, <4 x i16> %21, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %23 = shufflevector <4 x i16> poison, <4 x i16> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  store <8 x i16> (shufflevector <8 x i16> %22, <8 x i16> %23, <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>), ptr (getelementptr i16, ptr %4, i64 %10), align 1
  %8 = add nsw i64 %7, 4
  br label %head15
after17:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i16>)
