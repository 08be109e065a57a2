define void @attention_4_rows_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  ; ... 4 more of the last 1 lines: a93e2d35
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  ; ... 15 more of the last 1 lines: a15a39ad
  %24 = sext i32 %0 to i64
  %25 = mul i64 %24, %8
  %26 = select i1 (icmp slt i64 %24, %9), i64 (add i64 %25, %8), i64 %10
  br label %head72
head72:
  %27 = phi i64 [%25, %entry], [%28, %after581]
  br i1 (icmp slt i64 %27, %26), label %body73, label %after74
body73:
  br label %head77
head77:
  %29 = phi i64 [0, %body73], [%30, %body78]
  br i1 (icmp slt i64 %29, 2), label %body78, label %after79
body78:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %29, 4)), (sext i32 0 to i64))), align 1
  %30 = add nsw i64 %29, 1
  br label %head77
after79:
  %31 = mul i64 (sub i64 %12, (urem i64 %27, %13)), 4
  %32 = call i64 @llvm.smin.i64(i64 (sub i64 %11, %31), i64 4)
  br label %head94
head94:
  %33 = phi i64 [0, %after79], [%34, %after101]
  br i1 (icmp slt i64 %33, %32), label %body95, label %after96
body95:
  br label %head99
head99:
  %35 = phi i64 [0, %body95], [%36, %body100]
  br i1 (icmp slt i64 %35, 2), label %body100, label %after101
body100:
  %37 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %31, %33), i64 (call i64 @llvm.smax.i64(i64 (add i64 %11, -1), i64 0)))), %14), (mul i64 %35, %15)
  %38 = load float, ptr (getelementptr float, ptr %4, i64 %37), align 1
  store float %38, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), %33), (mul i64 %35, 4))), align 1
  %36 = add nsw i64 %35, 1
  br label %head99
after101:
  %34 = add nsw i64 %33, 1
  br label %head94
after96:
  br label %head120
head120:
  %39 = phi i64 [0, %after96], [%40, %body121]
  br i1 (icmp slt i64 %39, 10), label %body121, label %after122
body121:
  %41 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %39, 4)), (sext i32 0 to i64)), 528)
  store <4 x float> splat (float 0x0000000000000000), ptr %41, align 1
  %40 = add nsw i64 %39, 1
  br label %head120
after122:
  %42 = add i64 %31, 3
  %43 = call i64 @llvm.smax.i64(i64 (add i64 %11, -1), i64 0)
  %44 = call i64 @llvm.smin.i64(i64 (call i64 @llvm.smax.i64(i64 (add i64 (call i64 @llvm.smin.i64(i64 %42, i64 %43)), %16), i64 0)), i64 %17)
  %45 = select i1 (icmp slt i64 0, %44), i64 %44, i64 0
  br label %head142
head142:
  %46 = phi i64 [0, %after122], [%47, %after364]
  %48 = phi <4 x float> [splat (float 0xfff0000000000000), %after122], [%49, %after364]
  %50 = phi <4 x float> [splat (float 0x0000000000000000), %after122], [%51, %after364]
  br i1 (icmp slt i64 %46, %45), label %body143, label %after144
body143:
  %52 = call i64 @llvm.smin.i64(i64 (add i64 %46, 128), i64 %44)
  %53 = call i64 @llvm.smax.i64(i64 %46, i64 0)
  %54 = sub i64 %52, %53
  br label %head153
head153:
  %55 = phi i64 [0, %body143], [%56, %after160]
  br i1 (icmp slt i64 %55, %54), label %body154, label %after155
body154:
  br label %head158
head158:
  %57 = phi i64 [0, %body154], [%58, %body159]
  %59 = phi <4 x float> [splat (float 0x0000000000000000), %body154], [%60, %body159]
  ; ... 7 more of the last 1 lines: c56f5c90
  br i1 (icmp slt i64 %57, 2), label %body159, label %after160
body159:
  %75 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %57, 4)), (sext i32 0 to i64))), align 1
  %76 = add i64 %54, -1
  %77 = mul i64 (add i64 %53, (call i64 @llvm.smin.i64(i64 %55, i64 %76))), %18
  %78 = mul i64 %57, %19
  %79 = load float, ptr (getelementptr float, ptr %5, i64 (add i64 %77, %78)), align 1
  %80 = load float, ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %53, (call i64 @llvm.smin.i64(i64 (add i64 %55, 1), i64 %76))), %18), %78)), align 1
  ; ... 6 more of the last 1 lines: 6f45810a
  %58 = add nsw i64 %57, 1
  %87 = shufflevector <4 x float> (insertelement <4 x float> poison, float %79, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %60 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %87, <4 x float> %75, <4 x float> %59)
  ; ... 7 more of the last 2 lines: 9995e854
  br label %head158
after160:
  %95 = add i64 (add i64 (mul i64 %worker, 576), (mul i64 %55, 4)), (sext i32 0 to i64)
  store <4 x float> %59, ptr (getelementptr float, ptr %3, i64 (add i64 %95, 16)), align 1
  ; ... 7 more of the last 1 lines: 75bcf00a
  %56 = add nsw i64 %55, 8
  br label %head153
after155:
  br label %head282
head282:
  %96 = phi i64 [0, %after155], [%97, %body283]
  %49 = phi <4 x float> [%48, %after155], [%98, %body283]
  br i1 (icmp slt i64 %96, %54), label %body283, label %after284
body283:
  %99 = add i64 (mul i64 %worker, 576), (mul i64 %96, 4)
  %100 = sext i32 0 to i64
  %101 = getelementptr float, ptr %3, i64 (add i64 (add i64 %99, %100), 16)
  %102 = load <4 x float>, ptr %101, align 1
  %103 = add i64 %53, %96
  %104 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 (add i64 %31, %100), i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %105 = call <4 x i64> @llvm.smin.v4i64(<4 x i64> %104, <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %43, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer))
  %106 = add <4 x i64> %105, (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %16, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer)
  %107 = call <4 x i64> @llvm.smax.v4i64(<4 x i64> %106, <4 x i64> splat (i64 0))
  %108 = call <4 x i64> @llvm.smin.v4i64(<4 x i64> %107, <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %17, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer))
  %109 = icmp slt <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %103, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %108
  %110 = select <4 x i1> %109, <4 x float> (fmul <4 x float> %102, splat (float 0x3fe6a09e60000000)), <4 x float> splat (float 0xfff0000000000000)
  store <4 x float> %110, ptr %101, align 1
  %97 = add nsw i64 %96, 1
  %98 = select <4 x i1> (fcmp olt <4 x float> %49, %110), <4 x float> %110, <4 x float> %49
  br label %head282
after284:
  br label %head319
head319:
  %111 = phi i64 [0, %after284], [%112, %body320]
  %113 = phi <4 x float> [splat (float 0x0000000000000000), %after284], [%114, %body320]
  br i1 (icmp slt i64 %111, %54), label %body320, label %after321
body320:
  %115 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %111, 4)), (sext i32 0 to i64)), 16)
  %116 = load <4 x float>, ptr %115, align 1
  %117 = fsub <4 x float> %116, (select <4 x i1> (fcmp oeq <4 x float> %49, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %49)
  %118 = fcmp olt <4 x float> %117, splat (float 0xc055c00000000000)
  %119 = select <4 x i1> %118, <4 x float> splat (float 0x0000000000000000), <4 x float> %117
  %120 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %119, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %121 = fsub <4 x float> %120, splat (float 0x4168000000000000)
  %122 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %121, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %119)
  %123 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %121, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %122)
  %124 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %123, <4 x float> splat (float 0x3f81239840000000))
  %125 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %124, <4 x float> %123, <4 x float> splat (float 0x3fa5558ae0000000))
  %126 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %125, <4 x float> %123, <4 x float> splat (float 0x3fc5554920000000))
  %127 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %126, <4 x float> %123, <4 x float> splat (float 0x3fdfffffc0000000))
  %128 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %127, <4 x float> %123, <4 x float> splat (float 0x3ff0000000000000))
  %129 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %128, <4 x float> %123, <4 x float> splat (float 0x3ff0000000000000))
  %130 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %121, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %131 = lshr <4 x i32> %130, splat (i32 1)
  %132 = sub <4 x i32> %130, %131
  %133 = fmul <4 x float> %129, (bitcast <4 x i32> (shl <4 x i32> %131, splat (i32 23)) to <4 x float>)
  %134 = select <4 x i1> %118, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %133, (bitcast <4 x i32> (shl <4 x i32> %132, splat (i32 23)) to <4 x float>))
  store <4 x float> %134, ptr %115, align 1
  %112 = add nsw i64 %111, 1
  %114 = fadd <4 x float> %113, %134
  br label %head319
after321:
  br label %head362
head362:
  %135 = phi i64 [0, %after321], [%136, %after369]
  br i1 (icmp slt i64 %135, 2), label %body363, label %after364
body363:
  br label %head367
head367:
  %137 = phi i64 [0, %body363], [%138, %body368]
  %139 = phi <4 x float> [splat (float 0x0000000000000000), %body363], [%140, %body368]
  ; ... 7 more of the last 1 lines: 71e44315
  br i1 (icmp slt i64 %137, %54), label %body368, label %after369
body368:
  %155 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %137, 4)), (sext i32 0 to i64)), 16)), align 1
  %156 = add i64 %53, %137
  %157 = mul i64 (add i64 %156, 8), %20
  %158 = mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %135, 7), i64 1)), %21
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %6, i64 (add i64 %157, %158)), i64 0), i32 0, i32 3, i32 1)
  %159 = mul i64 %156, %20
  %160 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %159, (mul i64 (call i64 @llvm.smin.i64(i64 %135, i64 1)), %21))), align 1
  %161 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %159, (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %135, 1), i64 1)), %21))), align 1
  ; ... 5 more of the last 1 lines: b066ea1a
  %167 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %159, %158)), align 1
  %138 = add nsw i64 %137, 1
  %168 = shufflevector <4 x float> (insertelement <4 x float> poison, float %160, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %140 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %168, <4 x float> %155, <4 x float> %139)
  ; ... 7 more of the last 2 lines: 561cbd61
  br label %head367
after369:
  %176 = add i64 (add i64 (mul i64 %worker, 576), (mul i64 %135, 4)), (sext i32 0 to i64)
  %177 = getelementptr float, ptr %3, i64 (add i64 %176, 528)
  %178 = load <4 x float>, ptr %177, align 1
  %179 = fsub <4 x float> %48, (select <4 x i1> (fcmp oeq <4 x float> %49, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %49)
  %180 = fcmp olt <4 x float> %179, splat (float 0xc055c00000000000)
  %181 = select <4 x i1> %180, <4 x float> splat (float 0x0000000000000000), <4 x float> %179
  %182 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %181, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %183 = fsub <4 x float> %182, splat (float 0x4168000000000000)
  %184 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %183, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %181)
  %185 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %183, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %184)
  %186 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %185, <4 x float> splat (float 0x3f81239840000000))
  %187 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %186, <4 x float> %185, <4 x float> splat (float 0x3fa5558ae0000000))
  %188 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %187, <4 x float> %185, <4 x float> splat (float 0x3fc5554920000000))
  %189 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %188, <4 x float> %185, <4 x float> splat (float 0x3fdfffffc0000000))
  %190 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %189, <4 x float> %185, <4 x float> splat (float 0x3ff0000000000000))
  %191 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %190, <4 x float> %185, <4 x float> splat (float 0x3ff0000000000000))
  %192 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %183, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %193 = lshr <4 x i32> %192, splat (i32 1)
  %194 = sub <4 x i32> %192, %193
  %195 = fmul <4 x float> %191, (bitcast <4 x i32> (shl <4 x i32> %193, splat (i32 23)) to <4 x float>)
  %196 = select <4 x i1> %180, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %195, (bitcast <4 x i32> (shl <4 x i32> %194, splat (i32 23)) to <4 x float>))
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %178, <4 x float> %196, <4 x float> %139)), ptr %177, align 1
  %197 = getelementptr float, ptr %3, i64 (add i64 %176, 532)
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> (load <4 x float>, ptr %197, align 1), <4 x float> %196, <4 x float> %141)), ptr %197, align 1
  ; ... 6 more of the last 2 lines: 83cfbee6
  %136 = add nsw i64 %135, 8
  br label %head362
after364:
  %47 = add nsw i64 %46, 128
  %204 = fsub <4 x float> %48, (select <4 x i1> (fcmp oeq <4 x float> %49, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %49)
  %205 = fcmp olt <4 x float> %204, splat (float 0xc055c00000000000)
  %206 = select <4 x i1> %205, <4 x float> splat (float 0x0000000000000000), <4 x float> %204
  %207 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %206, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %208 = fsub <4 x float> %207, splat (float 0x4168000000000000)
  %209 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %208, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %206)
  %210 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %208, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %209)
  %211 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %210, <4 x float> splat (float 0x3f81239840000000))
  %212 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %211, <4 x float> %210, <4 x float> splat (float 0x3fa5558ae0000000))
  %213 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %212, <4 x float> %210, <4 x float> splat (float 0x3fc5554920000000))
  %214 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %213, <4 x float> %210, <4 x float> splat (float 0x3fdfffffc0000000))
  %215 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %214, <4 x float> %210, <4 x float> splat (float 0x3ff0000000000000))
  %216 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %215, <4 x float> %210, <4 x float> splat (float 0x3ff0000000000000))
  %217 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %208, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %218 = lshr <4 x i32> %217, splat (i32 1)
  %219 = sub <4 x i32> %217, %218
  %220 = fmul <4 x float> %216, (bitcast <4 x i32> (shl <4 x i32> %218, splat (i32 23)) to <4 x float>)
  %221 = select <4 x i1> %205, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %220, (bitcast <4 x i32> (shl <4 x i32> %219, splat (i32 23)) to <4 x float>))
  %51 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %50, <4 x float> %221, <4 x float> %113)
  br label %head142
after144:
  br label %head561
head561:
  %222 = phi i64 [0, %after144], [%223, %body562]
  br i1 (icmp slt i64 %222, 2), label %body562, label %after563
body562:
  %224 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %222, 4)), (sext i32 0 to i64)), 528)
  %225 = load <4 x float>, ptr %224, align 1
  %226 = select <4 x i1> (fcmp oeq <4 x float> %50, splat (float 0x0000000000000000)), <4 x float> %50, <4 x float> (fdiv <4 x float> splat (float 0x3ff0000000000000), %50)
  store <4 x float> (fmul <4 x float> %225, %226), ptr %224, align 1
  %223 = add nsw i64 %222, 1
  br label %head561
after563:
  br label %head579
head579:
  %227 = phi i64 [0, %after563], [%228, %after586]
  br i1 (icmp slt i64 %227, %32), label %body580, label %after581
body580:
  br label %head584
head584:
  %229 = phi i64 [0, %body580], [%230, %body585]
  br i1 (icmp slt i64 %229, 2), label %body585, label %after586
body585:
  %231 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), %227), (mul i64 %229, 4)), 528)), align 1
  store float %231, ptr (getelementptr float, ptr %7, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %31, %227), i64 %43)), %22), (mul i64 %229, %23))), align 1
  %230 = add nsw i64 %229, 1
  br label %head584
after586:
  %228 = add nsw i64 %227, 1
  br label %head579
after581:
  %28 = add nsw i64 %27, 1
  br label %head72
after74:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare <4 x i64> @llvm.smin.v4i64(<4 x i64>, <4 x i64>)
declare <4 x i64> @llvm.smax.v4i64(<4 x i64>, <4 x i64>)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
