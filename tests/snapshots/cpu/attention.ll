define void @attention_4_rows_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  ; ... 4 more of the last 1 lines: a93e2d35
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  ; ... 14 more of the last 1 lines: e725807f
  %23 = sext i32 %0 to i64
  %24 = mul i64 %23, %8
  %25 = select i1 (icmp slt i64 %23, %9), i64 (add i64 %24, %8), i64 %10
  br label %head69
head69:
  %26 = phi i64 [%24, %entry], [%27, %after573]
  br i1 (icmp slt i64 %26, %25), label %body70, label %after71
body70:
  br label %head74
head74:
  %28 = phi i64 [0, %body70], [%29, %body75]
  br i1 (icmp slt i64 %28, 2), label %body75, label %after76
body75:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %28, 4)), (sext i32 0 to i64))), align 1
  %29 = add nsw i64 %28, 1
  br label %head74
after76:
  %30 = mul i64 (urem i64 %26, %12), 4
  %31 = call i64 @llvm.smin.i64(i64 (sub i64 %11, %30), i64 4)
  br label %head90
head90:
  %32 = phi i64 [0, %after76], [%33, %after97]
  br i1 (icmp slt i64 %32, %31), label %body91, label %after92
body91:
  br label %head95
head95:
  %34 = phi i64 [0, %body91], [%35, %body96]
  br i1 (icmp slt i64 %34, 2), label %body96, label %after97
body96:
  %36 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (add i64 %30, (call i64 @llvm.smin.i64(i64 %32, i64 (add i64 %31, -1)))), %13), (mul i64 %34, %14))), align 1
  store float %36, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), %32), (mul i64 %34, 4))), align 1
  %35 = add nsw i64 %34, 1
  br label %head95
after97:
  %33 = add nsw i64 %32, 1
  br label %head90
after92:
  br label %head115
head115:
  %37 = phi i64 [0, %after92], [%38, %body116]
  br i1 (icmp slt i64 %37, 10), label %body116, label %after117
body116:
  %39 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %37, 4)), (sext i32 0 to i64)), 528)
  store <4 x float> splat (float 0x0000000000000000), ptr %39, align 1
  %38 = add nsw i64 %37, 1
  br label %head115
after117:
  %40 = add i64 %31, -1
  %41 = call i64 @llvm.smin.i64(i64 (call i64 @llvm.smax.i64(i64 (add i64 (add i64 %30, (call i64 @llvm.smin.i64(i64 %31, i64 %40))), %15), i64 0)), i64 %16)
  br label %head134
head134:
  %42 = phi i64 [0, %after117], [%43, %after356]
  %44 = phi <4 x float> [splat (float 0xfff0000000000000), %after117], [%45, %after356]
  %46 = phi <4 x float> [splat (float 0x0000000000000000), %after117], [%47, %after356]
  br i1 (icmp slt i64 %42, %41), label %body135, label %after136
body135:
  %48 = call i64 @llvm.smin.i64(i64 (sub i64 %41, %42), i64 128)
  br label %head143
head143:
  %49 = phi i64 [0, %body135], [%50, %after150]
  br i1 (icmp slt i64 %49, %48), label %body144, label %after145
body144:
  br label %head148
head148:
  %51 = phi i64 [0, %body144], [%52, %body149]
  %53 = phi <4 x float> [splat (float 0x0000000000000000), %body144], [%54, %body149]
  ; ... 7 more of the last 1 lines: 1b76a602
  br i1 (icmp slt i64 %51, 2), label %body149, label %after150
body149:
  %69 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %51, 4)), (sext i32 0 to i64))), align 1
  %70 = add i64 %48, -1
  %71 = mul i64 (add i64 %42, (call i64 @llvm.smin.i64(i64 %49, i64 %70))), %17
  %72 = mul i64 %51, %18
  %73 = load float, ptr (getelementptr float, ptr %5, i64 (add i64 %71, %72)), align 1
  %74 = load float, ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %42, (call i64 @llvm.smin.i64(i64 (add i64 %49, 1), i64 %70))), %17), %72)), align 1
  ; ... 6 more of the last 1 lines: 98dc9f56
  %52 = add nsw i64 %51, 1
  %81 = shufflevector <4 x float> (insertelement <4 x float> poison, float %73, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %54 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %81, <4 x float> %69, <4 x float> %53)
  ; ... 7 more of the last 2 lines: 3868b6ca
  br label %head148
after150:
  %89 = add i64 (add i64 (mul i64 %worker, 576), (mul i64 %49, 4)), (sext i32 0 to i64)
  store <4 x float> %53, ptr (getelementptr float, ptr %3, i64 (add i64 %89, 16)), align 1
  ; ... 7 more of the last 1 lines: 5a32678e
  %50 = add nsw i64 %49, 8
  br label %head143
after145:
  br label %head272
head272:
  %90 = phi i64 [0, %after145], [%91, %body273]
  %45 = phi <4 x float> [%44, %after145], [%92, %body273]
  br i1 (icmp slt i64 %90, %48), label %body273, label %after274
body273:
  %93 = add i64 (mul i64 %worker, 576), (mul i64 %90, 4)
  %94 = sext i32 0 to i64
  %95 = getelementptr float, ptr %3, i64 (add i64 (add i64 %93, %94), 16)
  %96 = load <4 x float>, ptr %95, align 1
  %97 = add i64 %42, %90
  %98 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %94, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %99 = call <4 x i64> @llvm.smin.v4i64(<4 x i64> %98, <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %40, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer))
  %100 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %30, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %99
  %101 = add <4 x i64> %100, (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %15, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer)
  %102 = call <4 x i64> @llvm.smax.v4i64(<4 x i64> %101, <4 x i64> splat (i64 0))
  %103 = call <4 x i64> @llvm.smin.v4i64(<4 x i64> %102, <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %16, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer))
  %104 = icmp slt <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %97, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %103
  %105 = select <4 x i1> %104, <4 x float> (fmul <4 x float> %96, splat (float 0x3fe6a09e60000000)), <4 x float> splat (float 0xfff0000000000000)
  store <4 x float> %105, ptr %95, align 1
  %91 = add nsw i64 %90, 1
  %92 = select <4 x i1> (fcmp olt <4 x float> %45, %105), <4 x float> %105, <4 x float> %45
  br label %head272
after274:
  br label %head311
head311:
  %106 = phi i64 [0, %after274], [%107, %body312]
  %108 = phi <4 x float> [splat (float 0x0000000000000000), %after274], [%109, %body312]
  br i1 (icmp slt i64 %106, %48), label %body312, label %after313
body312:
  %110 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %106, 4)), (sext i32 0 to i64)), 16)
  %111 = load <4 x float>, ptr %110, align 1
  %112 = fsub <4 x float> %111, (select <4 x i1> (fcmp oeq <4 x float> %45, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %45)
  %113 = fcmp olt <4 x float> %112, splat (float 0xc055c00000000000)
  %114 = select <4 x i1> %113, <4 x float> splat (float 0x0000000000000000), <4 x float> %112
  %115 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %114, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %116 = fsub <4 x float> %115, splat (float 0x4168000000000000)
  %117 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %116, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %114)
  %118 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %116, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %117)
  %119 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %118, <4 x float> splat (float 0x3f81239840000000))
  %120 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %119, <4 x float> %118, <4 x float> splat (float 0x3fa5558ae0000000))
  %121 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %120, <4 x float> %118, <4 x float> splat (float 0x3fc5554920000000))
  %122 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %121, <4 x float> %118, <4 x float> splat (float 0x3fdfffffc0000000))
  %123 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %122, <4 x float> %118, <4 x float> splat (float 0x3ff0000000000000))
  %124 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %123, <4 x float> %118, <4 x float> splat (float 0x3ff0000000000000))
  %125 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %116, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %126 = lshr <4 x i32> %125, splat (i32 1)
  %127 = sub <4 x i32> %125, %126
  %128 = fmul <4 x float> %124, (bitcast <4 x i32> (shl <4 x i32> %126, splat (i32 23)) to <4 x float>)
  %129 = select <4 x i1> %113, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %128, (bitcast <4 x i32> (shl <4 x i32> %127, splat (i32 23)) to <4 x float>))
  store <4 x float> %129, ptr %110, align 1
  %107 = add nsw i64 %106, 1
  %109 = fadd <4 x float> %108, %129
  br label %head311
after313:
  br label %head354
head354:
  %130 = phi i64 [0, %after313], [%131, %after361]
  br i1 (icmp slt i64 %130, 2), label %body355, label %after356
body355:
  br label %head359
head359:
  %132 = phi i64 [0, %body355], [%133, %body360]
  %134 = phi <4 x float> [splat (float 0x0000000000000000), %body355], [%135, %body360]
  ; ... 7 more of the last 1 lines: 671d2e36
  br i1 (icmp slt i64 %132, %48), label %body360, label %after361
body360:
  %150 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %132, 4)), (sext i32 0 to i64)), 16)), align 1
  %151 = add i64 %42, %132
  %152 = mul i64 (add i64 %151, 8), %19
  %153 = mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %130, 7), i64 1)), %20
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %6, i64 (add i64 %152, %153)), i64 0), i32 0, i32 3, i32 1)
  %154 = mul i64 %151, %19
  %155 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %154, (mul i64 (call i64 @llvm.smin.i64(i64 %130, i64 1)), %20))), align 1
  %156 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %154, (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %130, 1), i64 1)), %20))), align 1
  ; ... 5 more of the last 1 lines: 4310ef97
  %162 = load float, ptr (getelementptr float, ptr %6, i64 (add i64 %154, %153)), align 1
  %133 = add nsw i64 %132, 1
  %163 = shufflevector <4 x float> (insertelement <4 x float> poison, float %155, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %135 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %163, <4 x float> %150, <4 x float> %134)
  ; ... 7 more of the last 2 lines: a56bfb10
  br label %head359
after361:
  %171 = add i64 (add i64 (mul i64 %worker, 576), (mul i64 %130, 4)), (sext i32 0 to i64)
  %172 = getelementptr float, ptr %3, i64 (add i64 %171, 528)
  %173 = load <4 x float>, ptr %172, align 1
  %174 = fsub <4 x float> %44, (select <4 x i1> (fcmp oeq <4 x float> %45, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %45)
  %175 = fcmp olt <4 x float> %174, splat (float 0xc055c00000000000)
  %176 = select <4 x i1> %175, <4 x float> splat (float 0x0000000000000000), <4 x float> %174
  %177 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %176, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %178 = fsub <4 x float> %177, splat (float 0x4168000000000000)
  %179 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %178, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %176)
  %180 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %178, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %179)
  %181 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %180, <4 x float> splat (float 0x3f81239840000000))
  %182 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %181, <4 x float> %180, <4 x float> splat (float 0x3fa5558ae0000000))
  %183 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %182, <4 x float> %180, <4 x float> splat (float 0x3fc5554920000000))
  %184 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %183, <4 x float> %180, <4 x float> splat (float 0x3fdfffffc0000000))
  %185 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %184, <4 x float> %180, <4 x float> splat (float 0x3ff0000000000000))
  %186 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %185, <4 x float> %180, <4 x float> splat (float 0x3ff0000000000000))
  %187 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %178, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %188 = lshr <4 x i32> %187, splat (i32 1)
  %189 = sub <4 x i32> %187, %188
  %190 = fmul <4 x float> %186, (bitcast <4 x i32> (shl <4 x i32> %188, splat (i32 23)) to <4 x float>)
  %191 = select <4 x i1> %175, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %190, (bitcast <4 x i32> (shl <4 x i32> %189, splat (i32 23)) to <4 x float>))
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %173, <4 x float> %191, <4 x float> %134)), ptr %172, align 1
  %192 = getelementptr float, ptr %3, i64 (add i64 %171, 532)
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> (load <4 x float>, ptr %192, align 1), <4 x float> %191, <4 x float> %136)), ptr %192, align 1
  ; ... 6 more of the last 2 lines: 4438eabe
  %131 = add nsw i64 %130, 8
  br label %head354
after356:
  %43 = add nsw i64 %42, 128
  %199 = fsub <4 x float> %44, (select <4 x i1> (fcmp oeq <4 x float> %45, splat (float 0xfff0000000000000)), <4 x float> splat (float 0x0000000000000000), <4 x float> %45)
  %200 = fcmp olt <4 x float> %199, splat (float 0xc055c00000000000)
  %201 = select <4 x i1> %200, <4 x float> splat (float 0x0000000000000000), <4 x float> %199
  %202 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %201, <4 x float> splat (float 0x3ff7154760000000), <4 x float> splat (float 0x4168000000000000))
  %203 = fsub <4 x float> %202, splat (float 0x4168000000000000)
  %204 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %203, <4 x float> splat (float 0xbfe62e4000000000), <4 x float> %201)
  %205 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %203, <4 x float> splat (float 0xbeb7f7d1c0000000), <4 x float> %204)
  %206 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> splat (float 0x3f56a4f200000000), <4 x float> %205, <4 x float> splat (float 0x3f81239840000000))
  %207 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %206, <4 x float> %205, <4 x float> splat (float 0x3fa5558ae0000000))
  %208 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %207, <4 x float> %205, <4 x float> splat (float 0x3fc5554920000000))
  %209 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %208, <4 x float> %205, <4 x float> splat (float 0x3fdfffffc0000000))
  %210 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %209, <4 x float> %205, <4 x float> splat (float 0x3ff0000000000000))
  %211 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %210, <4 x float> %205, <4 x float> splat (float 0x3ff0000000000000))
  %212 = sub <4 x i32> (bitcast <4 x float> (fadd <4 x float> %203, splat (float 0x4168000000000000)) to <4 x i32>), splat (i32 1262485250)
  %213 = lshr <4 x i32> %212, splat (i32 1)
  %214 = sub <4 x i32> %212, %213
  %215 = fmul <4 x float> %211, (bitcast <4 x i32> (shl <4 x i32> %213, splat (i32 23)) to <4 x float>)
  %216 = select <4 x i1> %200, <4 x float> splat (float 0x0000000000000000), <4 x float> (fmul <4 x float> %215, (bitcast <4 x i32> (shl <4 x i32> %214, splat (i32 23)) to <4 x float>))
  %47 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %46, <4 x float> %216, <4 x float> %108)
  br label %head134
after136:
  br label %head553
head553:
  %217 = phi i64 [0, %after136], [%218, %body554]
  br i1 (icmp slt i64 %217, 2), label %body554, label %after555
body554:
  %219 = getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), (mul i64 %217, 4)), (sext i32 0 to i64)), 528)
  %220 = load <4 x float>, ptr %219, align 1
  %221 = select <4 x i1> (fcmp oeq <4 x float> %46, splat (float 0x0000000000000000)), <4 x float> %46, <4 x float> (fdiv <4 x float> splat (float 0x3ff0000000000000), %46)
  store <4 x float> (fmul <4 x float> %220, %221), ptr %219, align 1
  %218 = add nsw i64 %217, 1
  br label %head553
after555:
  br label %head571
head571:
  %222 = phi i64 [0, %after555], [%223, %after578]
  br i1 (icmp slt i64 %222, %31), label %body572, label %after573
body572:
  br label %head576
head576:
  %224 = phi i64 [0, %body572], [%225, %body577]
  br i1 (icmp slt i64 %224, 2), label %body577, label %after578
body577:
  %226 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (add i64 (mul i64 %worker, 576), %222), (mul i64 %224, 4)), 528)), align 1
  store float %226, ptr (getelementptr float, ptr %7, i64 (add i64 (mul i64 (add i64 %30, (call i64 @llvm.smin.i64(i64 %222, i64 %40))), %21), (mul i64 %224, %22))), align 1
  %225 = add nsw i64 %224, 1
  br label %head576
after578:
  %223 = add nsw i64 %222, 1
  br label %head571
after573:
  %27 = add nsw i64 %26, 1
  br label %head69
after71:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare <4 x i64> @llvm.smin.v4i64(<4 x i64>, <4 x i64>)
declare <4 x i64> @llvm.smax.v4i64(<4 x i64>, <4 x i64>)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
