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
  %14 = mul i64 %13, 176
  %15 = select i1 (icmp slt i64 %13, %7), i64 (add i64 %14, 176), i64 %8
  br label %head35
head35:
  %16 = phi i64 [%14, %body26], [%17, %after113]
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
  %37 = fpext <16 x float> (select <16 x i1> %23, <16 x float> splat (float 0x0000000000000000), <16 x float> %36) to <16 x double>
  %38 = fcmp oeq <16 x double> %37, splat (double 0x0000000000000000)
  %39 = fcmp olt <16 x double> splat (double 0x412e848000000000), (call <16 x double> @llvm.fabs.v16f64(<16 x double> %37))
  %40 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %37, <16 x double> splat (double 0x3fe45f306dc9c883), <16 x double> splat (double 0x4338000000000000))
  %41 = bitcast <16 x double> %40 to <16 x i64>
  %42 = icmp eq <16 x i64> (and <16 x i64> %41, splat (i64 2)), splat (i64 0)
  %43 = icmp eq <16 x i64> (and <16 x i64> %41, splat (i64 1)), splat (i64 0)
  %44 = fsub <16 x double> %40, splat (double 0x4338000000000000)
  %45 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %44, <16 x double> splat (double 0xbff921fb54400000), <16 x double> %37)
  %46 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %44, <16 x double> splat (double 0xbdd0b4611a626331), <16 x double> %45)
  %47 = fmul <16 x double> %46, %46
  %48 = fmul <16 x double> %46, %47
  %49 = fneg <16 x double> %47
  %50 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> splat (double 0x3e5ae64567f544e4), <16 x double> %49, <16 x double> splat (double 0x3ec71de3a556c734))
  %51 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %50, <16 x double> %49, <16 x double> splat (double 0x3f2a01a01a01a01a))
  %52 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %51, <16 x double> %49, <16 x double> splat (double 0x3f81111111111111))
  %53 = fmul <16 x double> (call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %52, <16 x double> %49, <16 x double> splat (double 0x3fc5555555555555))), splat (double 0xbff0000000000000)
  %54 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %48, <16 x double> %53, <16 x double> %46)
  %55 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> splat (double 0x3e927e4fb7789f5c), <16 x double> %49, <16 x double> splat (double 0x3efa01a01a01a01a))
  %56 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %55, <16 x double> %49, <16 x double> splat (double 0x3f56c16c16c16c17))
  %57 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %56, <16 x double> %49, <16 x double> splat (double 0x3fa5555555555555))
  %58 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %57, <16 x double> %49, <16 x double> splat (double 0x3fe0000000000000))
  %59 = call <16 x double> @llvm.fmuladd.v16f64(<16 x double> %49, <16 x double> %58, <16 x double> splat (double 0x3ff0000000000000))
  %60 = select <16 x i1> %43, <16 x double> %54, <16 x double> %59
  %61 = select <16 x i1> %42, <16 x double> %60, <16 x double> (fneg <16 x double> %60)
  %62 = call i1 @llvm.vector.reduce.or.v16i1(<16 x i1> %39)
  br i1 %62, label %slow97, label %after98
slow97:
  %63 = select <16 x i1> %39, <16 x double> (call <16 x double> @each_sin(<16 x double> %37)), <16 x double> %61
  br label %after98
after98:
  %64 = select <16 x i1> %38, <16 x double> %37, <16 x double> (phi <16 x double> [%61, %body36], [%63, %slow97])
  %65 = add <16 x i64> %41, splat (i64 1)
  %66 = icmp eq <16 x i64> (and <16 x i64> %65, splat (i64 2)), splat (i64 0)
  %67 = select <16 x i1> (icmp eq <16 x i64> (and <16 x i64> %65, splat (i64 1)), splat (i64 0)), <16 x double> %54, <16 x double> %59
  %68 = select <16 x i1> %66, <16 x double> %67, <16 x double> (fneg <16 x double> %67)
  br i1 %62, label %slow112, label %after113
slow112:
  %69 = select <16 x i1> %39, <16 x double> (call <16 x double> @each_cos(<16 x double> %37)), <16 x double> %68
  br label %after113
after113:
  %70 = fptrunc <16 x double> (fdiv <16 x double> %64, (phi <16 x double> [%68, %after98], [%69, %slow112])) to <16 x float>
  call void @llvm.masked.store.v16f32.p0(<16 x float> %70, ptr (getelementptr float, ptr %4, i64 %18), i32 1, <16 x i1> %21)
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
declare <16 x double> @llvm.fabs.v16f64(<16 x double>)
declare <16 x double> @llvm.fmuladd.v16f64(<16 x double>, <16 x double>, <16 x double>)
declare i1 @llvm.vector.reduce.or.v16i1(<16 x i1>)
declare double @sin(double)
define internal <16 x double> @each_sin(<16 x double> %x0) noinline {
entry:
  %all0 = alloca <16 x double>
  store <16 x double> %x0, ptr %all0
  br label %again
again:
  %lane = phi i32 [0, %entry], [%next, %again]
  %at0 = getelementptr double, ptr %all0, i32 %lane
  %own0 = load double, ptr %at0
  %result = call double @sin(double %own0)
  store double %result, ptr %at0
  %next = add i32 %lane, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %again, label %done
done:
  %after = load <16 x double>, ptr %all0
  ret <16 x double> %after
}
declare double @cos(double)
define internal <16 x double> @each_cos(<16 x double> %x0) noinline {
entry:
  %all0 = alloca <16 x double>
  store <16 x double> %x0, ptr %all0
  br label %again
again:
  %lane = phi i32 [0, %entry], [%next, %again]
  %at0 = getelementptr double, ptr %all0, i32 %lane
  %own0 = load double, ptr %at0
  %result = call double @cos(double %own0)
  store double %result, ptr %at0
  %next = add i32 %lane, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %again, label %done
done:
  %after = load <16 x double>, ptr %all0
  ret <16 x double> %after
}
declare void @llvm.masked.store.v16f32.p0(<16 x float>, ptr, i32, <16 x i1>)
