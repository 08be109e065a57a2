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
  %13 = phi i64 [%11, %entry], [%14, %after362]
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
  %24 = call <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float> (select <8 x i1> (fcmp ogt <8 x float> %20, %21), <8 x float> %20, <8 x float> %21))
  %25 = select <8 x i1> (fcmp uno <8 x float> %20, %20), <8 x float> %20, <8 x float> %24
  ; ... 3 more of the last 2 lines: 4d5a7c33
  br label %head35
after37:
  br label %head77
head77:
  %31 = phi i64 [0, %after37], [%32, %body78]
  %33 = phi <8 x float> [%17, %after37], [%34, %body78]
  br i1 (icmp slt i64 %31, 8), label %body78, label %after79
body78:
  %35 = mul i64 %13, %8
  %36 = add i64 %31, (sext i32 0 to i64)
  %37 = add i64 %35, %36
  %38 = insertelement <8 x i32> poison, i32 (trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %36)), i64 8)), i64 0)) to i32), i32 0
  %39 = icmp slt <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, (shufflevector <8 x i32> %38, <8 x i32> poison, <8 x i32> zeroinitializer)
  %40 = call <8 x float> @llvm.masked.load.v8f32.p0(ptr (getelementptr float, ptr %3, i64 %37), i32 1, <8 x i1> %39, <8 x float> zeroinitializer)
  %32 = add nsw i64 %31, 8
  %41 = select <8 x i1> %39, <8 x float> %40, <8 x float> splat (float 0xfff0000000000000)
  %42 = call <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float> (select <8 x i1> (fcmp ogt <8 x float> %33, %41), <8 x float> %33, <8 x float> %41))
  %34 = select <8 x i1> (fcmp uno <8 x float> %33, %33), <8 x float> %33, <8 x float> %42
  br label %head77
after79:
  %43 = shufflevector <8 x float> %33, <8 x float> %33, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>
  %44 = call <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float> (select <8 x i1> (fcmp ogt <8 x float> %33, %43), <8 x float> %33, <8 x float> %43))
  %45 = select <8 x i1> (fcmp uno <8 x float> %33, %33), <8 x float> %33, <8 x float> %44
  %46 = shufflevector <8 x float> %45, <8 x float> %45, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>
  %47 = call <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float> (select <8 x i1> (fcmp ogt <8 x float> %45, %46), <8 x float> %45, <8 x float> %46))
  %48 = select <8 x i1> (fcmp uno <8 x float> %45, %45), <8 x float> %45, <8 x float> %47
  %49 = shufflevector <8 x float> %48, <8 x float> %48, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>
  %50 = call <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float> (select <8 x i1> (fcmp ogt <8 x float> %48, %49), <8 x float> %48, <8 x float> %49))
  %51 = extractelement <8 x float> (select <8 x i1> (fcmp uno <8 x float> %48, %48), <8 x float> %48, <8 x float> %50), i32 0
  br label %head122
head122:
  %52 = phi i64 [0, %after79], [%53, %body123]
  %54 = phi <8 x double> [splat (double 0x0000000000000000), %after79], [%55, %body123]
  br i1 (icmp slt i64 %52, 0), label %body123, label %after124
body123:
  %56 = add i64 %52, (sext i32 0 to i64)
  %57 = mul i64 %13, %9
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %57, %56)), i64 0), i32 0, i32 2, i32 1)
  %58 = mul i64 (add i64 %13, 1), %8
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %3, i64 (add i64 %58, %56)), i64 0), i32 0, i32 2, i32 1)
  %59 = add i64 (mul i64 %13, %8), %56
  %60 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 %59), align 1
  %61 = add i64 (mul i64 %worker, 16), %56
  %62 = shufflevector <8 x float> (insertelement <8 x float> poison, float %51, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %63 = fsub <8 x float> %60, %62
  %64 = fcmp olt <8 x float> %63, splat (float 0xc05a000000000000)
  %65 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %63), <8 x float> splat (float 0x4056400000000000), <8 x float> %63
  %66 = select <8 x i1> %64, <8 x float> splat (float 0x0000000000000000), <8 x float> %65
  %67 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %66, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %68 = fsub <8 x float> %67, splat (float 0x4168000000000000)
  %69 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %68, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %66)
  %70 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %68, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %69)
  %71 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %70, <8 x float> splat (float 0x3f81239840000000))
  %72 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %71, <8 x float> %70, <8 x float> splat (float 0x3fa5558ae0000000))
  %73 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %72, <8 x float> %70, <8 x float> splat (float 0x3fc5554920000000))
  %74 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %73, <8 x float> %70, <8 x float> splat (float 0x3fdfffffc0000000))
  %75 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %74, <8 x float> %70, <8 x float> splat (float 0x3ff0000000000000))
  %76 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %75, <8 x float> %70, <8 x float> splat (float 0x3ff0000000000000))
  %77 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %68, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %78 = lshr <8 x i32> %77, splat (i32 1)
  %79 = sub <8 x i32> %77, %78
  %80 = fmul <8 x float> %76, (bitcast <8 x i32> (shl <8 x i32> %78, splat (i32 23)) to <8 x float>)
  %81 = select <8 x i1> %64, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %80, (bitcast <8 x i32> (shl <8 x i32> %79, splat (i32 23)) to <8 x float>))
  store <8 x float> %81, ptr (getelementptr float, ptr %5, i64 %61), align 1
  %82 = add i64 %56, 8
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %57, %82)), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %3, i64 (add i64 %58, %82)), i64 0), i32 0, i32 2, i32 1)
  %83 = load <8 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %59, 8)), align 1
  %84 = add i64 %61, 8
  ; ... 2 more of the last 25 lines: 2f459b19
  %129 = fsub <8 x float> %127, %62
  %130 = fcmp olt <8 x float> %129, splat (float 0xc05a000000000000)
  %131 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %129), <8 x float> splat (float 0x4056400000000000), <8 x float> %129
  %132 = select <8 x i1> %130, <8 x float> splat (float 0x0000000000000000), <8 x float> %131
  %133 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %132, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %134 = fsub <8 x float> %133, splat (float 0x4168000000000000)
  %135 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %134, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %132)
  %136 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %134, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %135)
  %137 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %136, <8 x float> splat (float 0x3f81239840000000))
  %138 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %137, <8 x float> %136, <8 x float> splat (float 0x3fa5558ae0000000))
  %139 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %138, <8 x float> %136, <8 x float> splat (float 0x3fc5554920000000))
  %140 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %139, <8 x float> %136, <8 x float> splat (float 0x3fdfffffc0000000))
  %141 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %140, <8 x float> %136, <8 x float> splat (float 0x3ff0000000000000))
  %142 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %141, <8 x float> %136, <8 x float> splat (float 0x3ff0000000000000))
  %143 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %134, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %144 = lshr <8 x i32> %143, splat (i32 1)
  %145 = sub <8 x i32> %143, %144
  %146 = fmul <8 x float> %142, (bitcast <8 x i32> (shl <8 x i32> %144, splat (i32 23)) to <8 x float>)
  %147 = select <8 x i1> %130, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %146, (bitcast <8 x i32> (shl <8 x i32> %145, splat (i32 23)) to <8 x float>))
  store <8 x float> %147, ptr (getelementptr float, ptr %5, i64 %128), align 1
  %53 = add nsw i64 %52, 32
  %55 = fadd <8 x double> %54, (fpext <8 x float> (fadd <8 x float> (fadd <8 x float> %81, %103), (fadd <8 x float> %125, %147)) to <8 x double>)
  br label %head122
after124:
  br label %head298
head298:
  %148 = phi i64 [0, %after124], [%149, %body299]
  %150 = phi <8 x double> [%54, %after124], [%151, %body299]
  br i1 (icmp slt i64 %148, 8), label %body299, label %after300
body299:
  %152 = mul i64 %13, %8
  %153 = add i64 %148, (sext i32 0 to i64)
  %154 = add i64 %152, %153
  %155 = insertelement <8 x i32> poison, i32 (trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %153)), i64 8)), i64 0)) to i32), i32 0
  %156 = icmp slt <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, (shufflevector <8 x i32> %155, <8 x i32> poison, <8 x i32> zeroinitializer)
  %157 = call <8 x float> @llvm.masked.load.v8f32.p0(ptr (getelementptr float, ptr %3, i64 %154), i32 1, <8 x i1> %156, <8 x float> zeroinitializer)
  %158 = add i64 (mul i64 %worker, 16), %153
  %159 = fsub <8 x float> %157, (shufflevector <8 x float> (insertelement <8 x float> poison, float %51, i32 0), <8 x float> poison, <8 x i32> zeroinitializer)
  %160 = fcmp olt <8 x float> %159, splat (float 0xc05a000000000000)
  %161 = select <8 x i1> (fcmp olt <8 x float> splat (float 0x4056400000000000), %159), <8 x float> splat (float 0x4056400000000000), <8 x float> %159
  %162 = select <8 x i1> %160, <8 x float> splat (float 0x0000000000000000), <8 x float> %161
  %163 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %162, <8 x float> splat (float 0x3ff7154760000000), <8 x float> splat (float 0x4168000000000000))
  %164 = fsub <8 x float> %163, splat (float 0x4168000000000000)
  %165 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %164, <8 x float> splat (float 0xbfe62e4000000000), <8 x float> %162)
  %166 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %164, <8 x float> splat (float 0xbeb7f7d1c0000000), <8 x float> %165)
  %167 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> splat (float 0x3f56a4f200000000), <8 x float> %166, <8 x float> splat (float 0x3f81239840000000))
  %168 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %167, <8 x float> %166, <8 x float> splat (float 0x3fa5558ae0000000))
  %169 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %168, <8 x float> %166, <8 x float> splat (float 0x3fc5554920000000))
  %170 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %169, <8 x float> %166, <8 x float> splat (float 0x3fdfffffc0000000))
  %171 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %170, <8 x float> %166, <8 x float> splat (float 0x3ff0000000000000))
  %172 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %171, <8 x float> %166, <8 x float> splat (float 0x3ff0000000000000))
  %173 = sub <8 x i32> (bitcast <8 x float> (fadd <8 x float> %164, splat (float 0x4168000000000000)) to <8 x i32>), splat (i32 1262485250)
  %174 = lshr <8 x i32> %173, splat (i32 1)
  %175 = sub <8 x i32> %173, %174
  %176 = fmul <8 x float> %172, (bitcast <8 x i32> (shl <8 x i32> %174, splat (i32 23)) to <8 x float>)
  %177 = select <8 x i1> %160, <8 x float> splat (float 0x0000000000000000), <8 x float> (fmul <8 x float> %176, (bitcast <8 x i32> (shl <8 x i32> %175, splat (i32 23)) to <8 x float>))
  store <8 x float> %177, ptr (getelementptr float, ptr %5, i64 %158), align 1
  %149 = add nsw i64 %148, 8
  %151 = fadd <8 x double> %150, (fpext <8 x float> (select <8 x i1> %156, <8 x float> %177, <8 x float> splat (float 0x0000000000000000)) to <8 x double>)
  br label %head298
after300:
  %178 = fadd <8 x double> %150, (shufflevector <8 x double> %150, <8 x double> %150, <8 x i32> <i32 4, i32 5, i32 6, i32 7, i32 0, i32 1, i32 2, i32 3>)
  %179 = fadd <8 x double> %178, (shufflevector <8 x double> %178, <8 x double> %178, <8 x i32> <i32 2, i32 3, i32 0, i32 1, i32 6, i32 7, i32 4, i32 5>)
  %180 = extractelement <8 x double> (fadd <8 x double> %179, (shufflevector <8 x double> %179, <8 x double> %179, <8 x i32> <i32 1, i32 0, i32 3, i32 2, i32 5, i32 4, i32 7, i32 6>)), i32 0
  br label %head360
head360:
  %181 = phi i64 [0, %after300], [%182, %body361]
  br i1 (icmp slt i64 %181, 8), label %body361, label %after362
body361:
  %183 = mul i64 %worker, 16
  %184 = add i64 %181, (sext i32 0 to i64)
  %185 = load <8 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %183, %184)), align 1
  %186 = add i64 (mul i64 %13, %9), %184
  %187 = insertelement <8 x float> poison, float (fdiv float 0x3ff0000000000000, (fptrunc double (fadd double %180, 0x0000000000000000) to float)), i32 0
  store <8 x float> (fmul <8 x float> %185, (shufflevector <8 x float> %187, <8 x float> poison, <8 x i32> zeroinitializer)), ptr (getelementptr float, ptr %4, i64 %186), align 1
  %182 = add nsw i64 %181, 8
  br label %head360
after362:
  %14 = add nsw i64 %13, 1
  br label %head30
after32:
  ret void
}
declare <8 x float> @llvm.arithmetic.fence.v8f32(<8 x float>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <8 x float> @llvm.masked.load.v8f32.p0(ptr, i32, <8 x i1>, <8 x float>)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare <8 x float> @llvm.fmuladd.v8f32(<8 x float>, <8 x float>, <8 x float>)
