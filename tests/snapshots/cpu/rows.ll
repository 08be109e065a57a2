define void @rows_kept_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  %9 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 6))
  %10 = sext i32 %0 to i64
  %11 = mul i64 %10, 18
  %12 = select i1 (icmp slt i64 %10, %6), i64 (add i64 %11, 18), i64 %7
  br label %head30
head30:
  %13 = phi i64 [%11, %entry], [%14, %after354]
  br i1 (icmp slt i64 %13, %12), label %body31, label %after32
body31:
  br label %head35
head35:
  %15 = phi i64 [0, %body31], [%16, %body36]
  %17 = phi <8 x float> [splat (float 0xfff0000000000000), %body31], [%18, %body36]
  br i1 (icmp slt i64 %15, 0), label %body36, label %after37
body36:
  %19 = add i64 (mul i64 %13, %8), (add i64 %15, (sext i32 0 to i64))
  %20 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 %19), align 1
  %21 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %19, 8)), align 1
  %22 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %19, 16)), align 1
  %23 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %19, 24)), align 1
  %16 = add nsw i64 %15, 32
  %24 = select <8 x i1> (fcmp uno <8 x float> %20, %20), <8 x float> %20, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %20, %21), <8 x float> %20, <8 x float> %21)
  %25 = select <8 x i1> (fcmp uno <8 x float> %22, %22), <8 x float> %22, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %22, %23), <8 x float> %22, <8 x float> %23)
  %26 = select <8 x i1> (fcmp uno <8 x float> %24, %24), <8 x float> %24, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %24, %25), <8 x float> %24, <8 x float> %25)
  %18 = select <8 x i1> (fcmp uno <8 x float> %17, %17), <8 x float> %17, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %17, %26), <8 x float> %17, <8 x float> %26)
  br label %head35
after37:
  br label %head73
head73:
  %27 = phi i64 [0, %after37], [%28, %body74]
  %29 = phi <8 x float> [%17, %after37], [%30, %body74]
  br i1 (icmp slt i64 %27, 8), label %body74, label %after75
body74:
  %31 = mul i64 %13, %8
  %32 = add i64 %27, (sext i32 0 to i64)
  %33 = add i64 %31, %32
  %34 = insertelement <8 x i32> poison, i32 (trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %32)), i64 8)), i64 0)) to i32), i32 0
  %35 = icmp slt <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, (shufflevector <8 x i32> %34, <8 x i32> poison, <8 x i32> zeroinitializer)
  %36 = call <8 x float> @llvm.masked.load.v8f32.p0(ptr (getelementptr float, ptr %3, i64 %33), i32 1, <8 x i1> %35, <8 x float> zeroinitializer)
  %28 = add nsw i64 %27, 8
  %37 = select <8 x i1> %35, <8 x float> %36, <8 x float> splat (float 0xfff0000000000000)
  %30 = select <8 x i1> (fcmp uno <8 x float> %29, %29), <8 x float> %29, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %29, %37), <8 x float> %29, <8 x float> %37)
  br label %head73
after75:
  %38 = shufflevector <8 x float> %29, <8 x float> %29, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %39 = select <8 x i1> (fcmp uno <8 x float> %29, %29), <8 x float> %29, <8 x float> (select <8 x i1> (fcmp ogt <8 x float> %29, %38), <8 x float> %29, <8 x float> %38)
  ; ... 2 more of the last 2 lines: dd746b5d
  %44 = extractelement <8 x float> %43, i32 0
  br label %head114
head114:
  %45 = phi i64 [0, %after75], [%46, %body115]
  %47 = phi <8 x double> [splat (double 0x0000000000000000), %after75], [%48, %body115]
  br i1 (icmp slt i64 %45, 0), label %body115, label %after116
body115:
  %49 = add i64 %45, (sext i32 0 to i64)
  %50 = mul i64 %13, %9
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %50, %49)), i64 0), i32 0, i32 2, i32 1)
  %51 = mul i64 (add i64 %13, 1), %8
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %3, i64 (add i64 %51, %49)), i64 0), i32 0, i32 2, i32 1)
  %52 = add i64 (mul i64 %13, %8), %49
  %53 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 %52), align 1
  %54 = add i64 (mul i64 %worker, 16), %49
  %55 = shufflevector <8 x float> (insertelement <8 x float> poison, float %44, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %56 = fsub <8 x float> %53, %55
  %57 = fcmp olt <8 x float> %56, splat (float 0xc05a000000000000)
  %58 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %56), <8 x float> splat (float 0x4056400000000000), <8 x float> %56
  %59 = select <8 x i1> %57, <8 x float> splat (float 0x0000000000000000), <8 x float> %58
  %60 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %59, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %61 = fsub <8 x float> %60, splat (float 0x4168000000000000)
  %62 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %61, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %59)
  %63 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %61, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %62)
  %64 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %63, <8 x float> splat (float 0x3f81239840000000))
  %65 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %64, <8 x float> %63, <8 x float> splat (float 0x3fa5558ae0000000))
  %66 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %65, <8 x float> %63, <8 x float> splat (float 0x3fc5554920000000))
  %67 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %66, <8 x float> %63, <8 x float> splat (float 0x3fdfffffc0000000))
  %68 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %67, <8 x float> %63, <8 x float> splat (float 0x3ff0000000000000))
  %69 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %68, <8 x float> %63, <8 x float> splat (float 0x3ff0000000000000))
  %70 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %61, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %71 = lshr <8 x i32> %70, splat (i32 1)
  %72 = sub <8 x i32> %70, %71
  %73 = fmul <8 x float> %69, (bitcast <8 x i32> (shl <8 x i32> %71, splat (i32 23)) to <8 x float>)
  %74 = select <8 x i1> %57, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %73, (bitcast <8 x i32> (shl <8 x i32> %72, splat (i32 23)) to <8 x float>))
  store <8 x float> %74, ptr (getelementptr float, ptr %5, i64 %54), align 1
  %75 = add i64 %49, 8
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %50, %75)), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %3, i64 (add i64 %51, %75)), i64 0), i32 0, i32 2, i32 1)
  %76 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %52, 8)), align 1
  %77 = add i64 %54, 8
  ; ... 2 more of the last 25 lines: 46727ecc
  %122 = fsub <8 x float> %120, %55
  %123 = fcmp olt <8 x float> %122, splat (float 0xc05a000000000000)
  %124 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %122), <8 x float> splat (float 0x4056400000000000), <8 x float> %122
  %125 = select <8 x i1> %123, <8 x float> splat (float 0x0000000000000000), <8 x float> %124
  %126 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %125, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %127 = fsub <8 x float> %126, splat (float 0x4168000000000000)
  %128 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %127, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %125)
  %129 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %127, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %128)
  %130 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %129, <8 x float> splat (float 0x3f81239840000000))
  %131 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %130, <8 x float> %129, <8 x float> splat (float 0x3fa5558ae0000000))
  %132 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %131, <8 x float> %129, <8 x float> splat (float 0x3fc5554920000000))
  %133 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %132, <8 x float> %129, <8 x float> splat (float 0x3fdfffffc0000000))
  %134 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %133, <8 x float> %129, <8 x float> splat (float 0x3ff0000000000000))
  %135 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %134, <8 x float> %129, <8 x float> splat (float 0x3ff0000000000000))
  %136 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %127, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %137 = lshr <8 x i32> %136, splat (i32 1)
  %138 = sub <8 x i32> %136, %137
  %139 = fmul <8 x float> %135, (bitcast <8 x i32> (shl <8 x i32> %137, splat (i32 23)) to <8 x float>)
  %140 = select <8 x i1> %123, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %139, (bitcast <8 x i32> (shl <8 x i32> %138, splat (i32 23)) to <8 x float>))
  store <8 x float> %140, ptr (getelementptr float, ptr %5, i64 %121), align 1
  %46 = add nsw i64 %45, 32
  %48 = fadd <8 x double> %47, (fpext <8 x float> (fadd <8 x float> (fadd <8 x float> %74, %96), (fadd <8 x float> %118, %140)) to <8 x double>)
  br label %head114
after116:
  br label %head290
head290:
  %141 = phi i64 [0, %after116], [%142, %body291]
  %143 = phi <8 x double> [%47, %after116], [%144, %body291]
  br i1 (icmp slt i64 %141, 8), label %body291, label %after292
body291:
  %145 = mul i64 %13, %8
  %146 = add i64 %141, (sext i32 0 to i64)
  %147 = add i64 %145, %146
  %148 = insertelement <8 x i32> poison, i32 (trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %146)), i64 8)), i64 0)) to i32), i32 0
  %149 = icmp slt <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, (shufflevector <8 x i32> %148, <8 x i32> poison, <8 x i32> zeroinitializer)
  %150 = call <8 x float> @llvm.masked.load.v8f32.p0(ptr (getelementptr float, ptr %3, i64 %147), i32 1, <8 x i1> %149, <8 x float> zeroinitializer)
  %151 = add i64 (mul i64 %worker, 16), %146
  %152 = fsub <8 x float> %150, (shufflevector <8 x float> (insertelement <8 x float> poison, float %44, i32 0), <8 x float> poison, <8 x i32> zeroinitializer)
  %153 = fcmp olt <8 x float> %152, splat (float 0xc05a000000000000)
  %154 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %152), <8 x float> splat (float 0x4056400000000000), <8 x float> %152
  %155 = select <8 x i1> %153, <8 x float> splat (float 0x0000000000000000), <8 x float> %154
  %156 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %155, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %157 = fsub <8 x float> %156, splat (float 0x4168000000000000)
  %158 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %157, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %155)
  %159 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %157, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %158)
  %160 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %159, <8 x float> splat (float 0x3f81239840000000))
  %161 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %160, <8 x float> %159, <8 x float> splat (float 0x3fa5558ae0000000))
  %162 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %161, <8 x float> %159, <8 x float> splat (float 0x3fc5554920000000))
  %163 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %162, <8 x float> %159, <8 x float> splat (float 0x3fdfffffc0000000))
  %164 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %163, <8 x float> %159, <8 x float> splat (float 0x3ff0000000000000))
  %165 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %164, <8 x float> %159, <8 x float> splat (float 0x3ff0000000000000))
  %166 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %157, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %167 = lshr <8 x i32> %166, splat (i32 1)
  %168 = sub <8 x i32> %166, %167
  %169 = fmul <8 x float> %165, (bitcast <8 x i32> (shl <8 x i32> %167, splat (i32 23)) to <8 x float>)
  %170 = select <8 x i1> %153, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %169, (bitcast <8 x i32> (shl <8 x i32> %168, splat (i32 23)) to <8 x float>))
  store <8 x float> %170, ptr (getelementptr float, ptr %5, i64 %151), align 1
  %142 = add nsw i64 %141, 8
  %144 = fadd <8 x double> %143, (fpext <8 x float> (select <8 x i1> %149, <8 x float> %170, <8 x float> splat (float 0x0000000000000000)) to <8 x double>)
  br label %head290
after292:
  %171 = fadd <8 x double> %143, (shufflevector <8 x double> %143, <8 x double> %143, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>)
  %172 = fadd <8 x double> %171, (shufflevector <8 x double> %171, <8 x double> %171, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>)
  %173 = extractelement <8 x double> (fadd <8 x double> %172, (shufflevector <8 x double> %172, <8 x double> %172, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>)), i32 0
  br label %head352
head352:
  %174 = phi i64 [0, %after292], [%175, %body353]
  br i1 (icmp slt i64 %174, 8), label %body353, label %after354
body353:
  %176 = mul i64 %worker, 16
  %177 = add i64 %174, (sext i32 0 to i64)
  %178 = load <8 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %176, %177)), align 1
  %179 = add i64 (mul i64 %13, %9), %177
  %180 = insertelement <8 x float> poison, float (fdiv float 0x3ff0000000000000, (fptrunc double (fadd double %173, 0x0000000000000000) to float)), i32 0
  store <8 x float> (fmul <8 x float> %178, (shufflevector <8 x float> %180, <8 x float> poison, <8 x i32> zeroinitializer)), ptr (getelementptr float, ptr %4, i64 %179), align 1
  %175 = add nsw i64 %174, 8
  br label %head352
after354:
  %14 = add nsw i64 %13, 1
  br label %head30
after32:
  ret void
}
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <8 x float> @llvm.masked.load.v8f32.p0(ptr, i32, <8 x i1>, <8 x float>)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare <8 x float> @llvm.fmuladd.v8f32(<8 x float>, <8 x float>, <8 x float>)
