define void @loops_vectors_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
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
  %9 = sext i32 %0 to i64
  %10 = mul i64 (udiv i64 %9, %5), %6
  br label %head25
head25:
  %11 = phi i64 [%10, %entry], [%12, %after37]
  br i1 (icmp slt i64 %11, 1), label %body26, label %after27
body26:
  %13 = urem i64 %9, %5
  %14 = mul i64 %13, 704
  %15 = select i1 (icmp slt i64 %13, %7), i64 (add i64 %14, 704), i64 %8
  br label %head35
head35:
  %16 = phi i64 [%14, %body26], [%17, %body36]
  br i1 (icmp slt i64 %16, %15), label %body36, label %after37
body36:
  %18 = add i64 %16, (sext i32 0 to i64)
  %19 = insertelement <16 x i32> poison, i32 (trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %15, i64 %18)), i64 16)), i64 0)) to i32), i32 0
  %20 = shufflevector <16 x i32> %19, <16 x i32> poison, <16 x i32> zeroinitializer
  %21 = icmp slt <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>, %20
  %22 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %18), i32 1, <16 x i1> %21, <16 x float> zeroinitializer)
  %23 = fcmp olt <16 x float> %22, splat (float 0xc05a000000000000)
  %24 = select <16 x i1> (fcmp olt <16 x float> splat (float 0x4056400000000000), %22), <16 x float> splat (float 0x4056400000000000), <16 x float> %22
  %25 = select <16 x i1> %23, <16 x float> splat (float 0x0000000000000000), <16 x float> %24
  %26 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %25, <16 x float> splat (float 0x3ff7154760000000), <16 x float> splat (float 0x4168000000000000))
  %27 = fsub <16 x float> %26, splat (float 0x4168000000000000)
  %28 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %27, <16 x float> splat (float 0xbfe62e4000000000), <16 x float> %25)
  %29 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %27, <16 x float> splat (float 0xbeb7f7d1c0000000), <16 x float> %28)
  %30 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> splat (float 0x3f56a4f200000000), <16 x float> %29, <16 x float> splat (float 0x3f81239840000000))
  %31 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %30, <16 x float> %29, <16 x float> splat (float 0x3fa5558ae0000000))
  %32 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %31, <16 x float> %29, <16 x float> splat (float 0x3fc5554920000000))
  %33 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %32, <16 x float> %29, <16 x float> splat (float 0x3fdfffffc0000000))
  %34 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %33, <16 x float> %29, <16 x float> splat (float 0x3ff0000000000000))
  %35 = call <16 x float> @llvm.fmuladd.v16f32(<16 x float> %34, <16 x float> %29, <16 x float> splat (float 0x3ff0000000000000))
  %36 = call <16 x float> @llvm.x86.avx512.mask.scalef.ps.512(<16 x float> %35, <16 x float> %27, <16 x float> %35, i16 -1, i32 4)
  %37 = call <16 x float> @each_tanf(<16 x float> (select <16 x i1> %23, <16 x float> splat (float 0x0000000000000000), <16 x float> %36))
  call void @llvm.masked.store.v16f32.p0(<16 x float> %37, ptr (getelementptr float, ptr %4, i64 %18), i32 1, <16 x i1> %21)
  %17 = add nsw i64 %16, 16
  br label %head35
after37:
  %12 = add nsw i64 %11, 1
  br label %head25
after27:
  ret void
}
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <16 x float> @llvm.masked.load.v16f32.p0(ptr, i32, <16 x i1>, <16 x float>)
declare <16 x float> @llvm.fmuladd.v16f32(<16 x float>, <16 x float>, <16 x float>)
declare <16 x float> @llvm.x86.avx512.mask.scalef.ps.512(<16 x float>, <16 x float>, <16 x float>, i16, i32)
declare float @tanf(float)
define internal <16 x float> @each_tanf(<16 x float> %x0) noinline {
entry:
  %all0 = alloca <16 x float>
  store <16 x float> %x0, ptr %all0
  br label %again
again:
  %lane = phi i32 [0, %entry], [%next, %again]
  %at0 = getelementptr float, ptr %all0, i32 %lane
  %own0 = load float, ptr %at0
  %result = call float @tanf(float %own0)
  store float %result, ptr %at0
  %next = add i32 %lane, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %again, label %done
done:
  %after = load <16 x float>, ptr %all0
  ret <16 x float> %after
}
declare void @llvm.masked.store.v16f32.p0(<16 x float>, ptr, i32, <16 x i1>)
