define void @strips_1_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [4100 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 5 more of the last 1 lines: d35f8f58
  %13 = sext i32 %0 to i64
  br label %head33
head33:
  %14 = phi i64 [%13, %entry], [%15, %after241]
  br i1 (icmp slt i64 %14, 1), label %body34, label %after35
body34:
  br label %head38
head38:
  %16 = phi i64 [0, %body34], [%17, %after45]
  br i1 (icmp slt i64 %16, 1), label %body39, label %after40
body39:
  br label %head43
head43:
  %18 = phi i64 [0, %body39], [%19, %body44]
  br i1 (icmp slt i64 %18, 32), label %body44, label %after45
body44:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %16, 4100), %18), (sext i32 0 to i64))), align 1
  %19 = add nsw i64 %18, 4
  br label %head43
after45:
  %17 = add nsw i64 %16, 1
  br label %head38
after40:
  %20 = sub i64 64, 0
  br label %head56
head56:
  %21 = phi i64 [0, %after40], [%22, %after63]
  br i1 (icmp slt i64 %21, %20), label %body57, label %after58
body57:
  br label %head61
head61:
  %23 = phi i64 [0, %body57], [%24, %after109]
  br i1 (icmp slt i64 %23, 1), label %body62, label %after63
body62:
  %25 = mul i64 (call i64 @llvm.smin.i64(i64 %23, i64 0)), %7
  %26 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %25, (mul i64 %21, %8))), align 1
  %27 = add i64 %21, 1
  ; ... 6 more of the last 2 lines: 7ef6a1dd
  %40 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %25, (mul i64 %39, %8))), align 1
  br label %head107
head107:
  %41 = phi i64 [0, %body62], [%42, %body108]
  br i1 (icmp slt i64 %41, 32), label %body108, label %after109
body108:
  %43 = mul i64 %21, %9
  %44 = add i64 %41, (sext i32 0 to i64)
  %45 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %43, %44)), align 1
  %46 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 %27, %9), %44)), align 1
  ; ... 6 more of the last 1 lines: 6ff87cf4
  %53 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %23, 4100), %44)
  %54 = load <4 x float>, ptr %53, align 1
  %55 = shufflevector <4 x float> (insertelement <4 x float> poison, float %26, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %56 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %55, <4 x float> %45, <4 x float> %54)
  ; ... 6 more of the last 2 lines: 5c5c32eb
  %69 = shufflevector <4 x float> (insertelement <4 x float> poison, float %40, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %69, <4 x float> %52, <4 x float> %68)), ptr %53, align 1
  %42 = add nsw i64 %41, 4
  br label %head107
after109:
  %24 = add nsw i64 %23, 1
  br label %head61
after63:
  %22 = add nsw i64 %21, 8
  br label %head56
after58:
  br label %head177
head177:
  %70 = phi i64 [%20, %after58], [%71, %after184]
  br i1 (icmp slt i64 %70, 64), label %body178, label %after179
body178:
  br label %head182
head182:
  %72 = phi i64 [0, %body178], [%73, %after195]
  br i1 (icmp slt i64 %72, 1), label %body183, label %after184
body183:
  %74 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %72, i64 0)), %7), (mul i64 %70, %8))), align 1
  br label %head193
head193:
  %75 = phi i64 [0, %body183], [%76, %body194]
  br i1 (icmp slt i64 %75, 32), label %body194, label %after195
body194:
  %77 = mul i64 %70, %9
  %78 = add i64 %75, (sext i32 0 to i64)
  %79 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %77, %78)), align 1
  %80 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %72, 4100), %78)
  %81 = load <4 x float>, ptr %80, align 1
  %82 = shufflevector <4 x float> (insertelement <4 x float> poison, float %74, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %82, <4 x float> %79, <4 x float> %81)), ptr %80, align 1
  %76 = add nsw i64 %75, 4
  br label %head193
after195:
  ; ... 2 more of the last 3 lines: 7036449b
  br i1 (icmp slt i64 0, %10), label %then214, label %after215
then214:
  br label %head217
head217:
  %83 = phi i64 [0, %then214], [%84, %after224]
  br i1 (icmp slt i64 %83, 1), label %body218, label %after219
body218:
  br label %head222
head222:
  %85 = phi i64 [0, %body218], [%86, %body223]
  br i1 (icmp slt i64 %85, 32), label %body223, label %after224
body223:
  %87 = sext i32 0 to i64
  %88 = add i64 %85, %87
  %89 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %83, 4100), %88)), align 1
  store <4 x float> (fadd <4 x float> %89, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 %83, %11), (add i64 %88, %87))), align 1
  %86 = add nsw i64 %85, 4
  br label %head222
after224:
  %84 = add nsw i64 %83, 1
  br label %head217
after219:
  br label %after215
after215:
  br i1 (icmp slt i64 %10, 1), label %then240, label %after241
then240:
  br label %head243
head243:
  %90 = phi i64 [0, %then240], [%91, %after250]
  br i1 (icmp slt i64 %90, 1), label %body244, label %after245
body244:
  br label %head248
head248:
  %92 = phi i64 [0, %body244], [%93, %body249]
  br i1 (icmp slt i64 %92, 32), label %body249, label %after250
body249:
  %94 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %90, 4100), %92)), align 1
  store float (fadd float %94, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 %90, %11), (mul i64 %92, %12))), align 1
  %93 = add nsw i64 %92, 1
  br label %head248
after250:
  %91 = add nsw i64 %90, 1
  br label %head243
after245:
  br label %after241
after241:
  %15 = add nsw i64 %14, 1
  br label %head33
after35:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
