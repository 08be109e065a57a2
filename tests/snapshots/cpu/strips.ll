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
  ; ... 6 more of the last 1 lines: 85f3c73f
  %14 = sext i32 %0 to i64
  %15 = select i1 (icmp slt i64 %14, 1), i64 (add i64 %14, 1), i64 2
  br label %head39
head39:
  %16 = phi i64 [%14, %entry], [%17, %after45]
  br i1 (icmp slt i64 %16, %15), label %body40, label %after41
body40:
  %18 = mul i64 (urem i64 %16, 2), 16
  %19 = call i64 @llvm.smin.i64(i64 (sub i64 32, %18), i64 16)
  br i1 (icmp slt i64 0, %19), label %then44, label %after45
then44:
  br label %head51
head51:
  %20 = phi i64 [0, %then44], [%21, %after58]
  br i1 (icmp slt i64 %20, 1), label %body52, label %after53
body52:
  br label %head56
head56:
  %22 = phi i64 [0, %body52], [%23, %body57]
  br i1 (icmp slt i64 %22, %19), label %body57, label %after58
body57:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %20, 4100), %22), (sext i32 0 to i64))), align 1
  %23 = add nsw i64 %22, 4
  br label %head56
after58:
  %21 = add nsw i64 %20, 1
  br label %head51
after53:
  %24 = sub i64 64, 0
  br label %head69
head69:
  %25 = phi i64 [0, %after53], [%26, %after76]
  br i1 (icmp slt i64 %25, %24), label %body70, label %after71
body70:
  br label %head74
head74:
  %27 = phi i64 [0, %body70], [%28, %after200]
  br i1 (icmp slt i64 %27, 1), label %body75, label %after76
body75:
  %29 = mul i64 (call i64 @llvm.smin.i64(i64 %27, i64 0)), %7
  %30 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %29, (mul i64 %25, %8))), align 1
  %31 = add i64 %25, 1
  ; ... 6 more of the last 2 lines: f63d01f0
  %44 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %29, (mul i64 %43, %8))), align 1
  %45 = sub i64 %19, (urem i64 %19, 4)
  br label %head122
head122:
  %46 = phi i64 [0, %body75], [%47, %body123]
  br i1 (icmp slt i64 %46, %45), label %body123, label %after124
body123:
  %48 = mul i64 %18, %9
  %49 = add i64 %48, (mul i64 %25, %10)
  %50 = add i64 %46, (sext i32 0 to i64)
  %51 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %49, %50)), align 1
  %52 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 (add i64 %48, (mul i64 %31, %10)), %50)), align 1
  ; ... 6 more of the last 1 lines: 14a85987
  %59 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %27, 4100), %50)
  %60 = load <4 x float>, ptr %59, align 1
  %61 = shufflevector <4 x float> (insertelement <4 x float> poison, float %30, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %62 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %61, <4 x float> %51, <4 x float> %60)
  ; ... 6 more of the last 2 lines: d68121e4
  %75 = shufflevector <4 x float> (insertelement <4 x float> poison, float %44, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %75, <4 x float> %58, <4 x float> %74)), ptr %59, align 1
  %47 = add nsw i64 %46, 4
  br label %head122
after124:
  br i1 (icmp slt i64 %45, %19), label %then199, label %after200
then199:
  %76 = mul i64 %18, %9
  %77 = add i64 %76, (mul i64 %25, %10)
  %78 = add i64 %45, (sext i32 0 to i64)
  %79 = add i64 %77, %78
  %80 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %19, i64 %78)), i64 4)), i64 0)) to i32
  %81 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %80, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %82 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %5, i64 %79), i32 %80)
  %83 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %5, i64 (add i64 (add i64 %76, (mul i64 %31, %10)), %78)), i32 %80)
  ; ... 6 more of the last 1 lines: f18d18ad
  %90 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %27, 4100), %78)
  %91 = load <4 x float>, ptr %90, align 1
  %92 = shufflevector <4 x float> (insertelement <4 x float> poison, float %30, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %93 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %92, <4 x float> %82, <4 x float> %91)
  ; ... 6 more of the last 2 lines: 6da5d3ef
  %106 = shufflevector <4 x float> (insertelement <4 x float> poison, float %44, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %106, <4 x float> %89, <4 x float> %105)), ptr %90, align 1
  br label %after200
after200:
  %28 = add nsw i64 %27, 1
  br label %head74
after76:
  %26 = add nsw i64 %25, 8
  br label %head69
after71:
  br label %head282
head282:
  %107 = phi i64 [%24, %after71], [%108, %after289]
  br i1 (icmp slt i64 %107, 64), label %body283, label %after284
body283:
  br label %head287
head287:
  %109 = phi i64 [0, %body283], [%110, %after322]
  br i1 (icmp slt i64 %109, 1), label %body288, label %after289
body288:
  %111 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %109, i64 0)), %7), (mul i64 %107, %8))), align 1
  %112 = sub i64 %19, (urem i64 %19, 4)
  br label %head300
head300:
  %113 = phi i64 [0, %body288], [%114, %body301]
  br i1 (icmp slt i64 %113, %112), label %body301, label %after302
body301:
  %115 = add i64 (mul i64 %18, %9), (mul i64 %107, %10)
  %116 = add i64 %113, (sext i32 0 to i64)
  %117 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 %115, %116)), align 1
  %118 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %109, 4100), %116)
  %119 = load <4 x float>, ptr %118, align 1
  %120 = shufflevector <4 x float> (insertelement <4 x float> poison, float %111, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %120, <4 x float> %117, <4 x float> %119)), ptr %118, align 1
  %114 = add nsw i64 %113, 4
  br label %head300
after302:
  br i1 (icmp slt i64 %112, %19), label %then321, label %after322
then321:
  %121 = add i64 (mul i64 %18, %9), (mul i64 %107, %10)
  %122 = add i64 %112, (sext i32 0 to i64)
  %123 = add i64 %121, %122
  %124 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %19, i64 %122)), i64 4)), i64 0)) to i32
  %125 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %124, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %126 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %5, i64 %123), i32 %124)
  %127 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %109, 4100), %122)
  %128 = load <4 x float>, ptr %127, align 1
  %129 = shufflevector <4 x float> (insertelement <4 x float> poison, float %111, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  store <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %129, <4 x float> %126, <4 x float> %128)), ptr %127, align 1
  br label %after322
after322:
  %110 = add nsw i64 %109, 1
  br label %head287
after289:
  %108 = add nsw i64 %107, 1
  br label %head282
after284:
  br i1 (icmp slt i64 0, %11), label %then348, label %after349
then348:
  br label %head351
head351:
  %130 = phi i64 [0, %then348], [%131, %after377]
  br i1 (icmp slt i64 %130, 1), label %body352, label %after353
body352:
  %132 = sub i64 %19, (urem i64 %19, 4)
  br label %head358
head358:
  %133 = phi i64 [0, %body352], [%134, %body359]
  br i1 (icmp slt i64 %133, %132), label %body359, label %after360
body359:
  %135 = sext i32 0 to i64
  %136 = add i64 %133, %135
  %137 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %130, 4100), %136)), align 1
  %138 = add i64 (mul i64 %130, %12), (add i64 (add i64 %18, %136), %135)
  store <4 x float> (fadd <4 x float> %137, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %138), align 1
  %134 = add nsw i64 %133, 4
  br label %head358
after360:
  br i1 (icmp slt i64 %132, %19), label %then376, label %after377
then376:
  %139 = sext i32 0 to i64
  %140 = add i64 %132, %139
  %141 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %130, 4100), %140)), align 1
  %142 = add i64 (mul i64 %130, %12), (add i64 (add i64 %18, %140), %139)
  %143 = fadd <4 x float> %141, splat (float 0x0000000000000000)
  %144 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %19, i64 %140)), i64 4)), i64 0)) to i32
  %145 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %144, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4f32(<4 x float> %143, ptr (getelementptr float, ptr %6, i64 %142), i32 %144)
  br label %after377
after377:
  %131 = add nsw i64 %130, 1
  br label %head351
after353:
  br label %after349
after349:
  br i1 (icmp slt i64 %11, 1), label %then399, label %after400
then399:
  br label %head402
head402:
  %146 = phi i64 [0, %then399], [%147, %after409]
  br i1 (icmp slt i64 %146, 1), label %body403, label %after404
body403:
  br label %head407
head407:
  %148 = phi i64 [0, %body403], [%149, %body408]
  br i1 (icmp slt i64 %148, %19), label %body408, label %after409
body408:
  %150 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %146, 4100), %148)), align 1
  store float (fadd float %150, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 %146, %12), (mul i64 (add i64 %18, %148), %13))), align 1
  %149 = add nsw i64 %148, 1
  br label %head407
after409:
  %147 = add nsw i64 %146, 1
  br label %head402
after404:
  br label %after400
after400:
  br label %after45
after45:
  %17 = add nsw i64 %16, 1
  br label %head39
after41:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
define internal <4 x float> @load_first_v4f32(ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  %all = load <4 x float>, ptr %place, align 1
  ret <4 x float> %all
part:
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %without1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr float, ptr %place, i32 %start1
  %piece1 = load <1 x float>, ptr %at1, align 1
  %long1 = shufflevector <1 x float> %piece1, <1 x float> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
without1:
  %short1 = shufflevector <1 x float> zeroinitializer, <1 x float> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
after1:
  %rest1 = phi <2 x float> [%long1, %with1], [%short1, %without1]
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %without2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr float, ptr %place, i32 %start2
  %piece2 = load <2 x float>, ptr %at2, align 1
  %long2 = shufflevector <2 x float> %piece2, <2 x float> %rest1, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
without2:
  %short2 = shufflevector <2 x float> %rest1, <2 x float> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <4 x float> [%long2, %with2], [%short2, %without2]
  ret <4 x float> %rest2
}
define internal void @store_first_v4f32(<4 x float> %all, ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  store <4 x float> %all, ptr %place, align 1
  ret void
part:
  %low2 = shufflevector <4 x float> %all, <4 x float> %all, <2 x i32> <i32 0, i32 1>
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %after2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr float, ptr %place, i32 %start2
  store <2 x float> %low2, ptr %at2, align 1
  %high2 = shufflevector <4 x float> %all, <4 x float> %all, <2 x i32> <i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <2 x float> [%high2, %with2], [%low2, %part]
  %low1 = shufflevector <2 x float> %rest2, <2 x float> %rest2, <1 x i32> <i32 0>
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %after1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr float, ptr %place, i32 %start1
  store <1 x float> %low1, ptr %at1, align 1
  %high1 = shufflevector <2 x float> %rest2, <2 x float> %rest2, <1 x i32> <i32 1>
  br label %after1
after1:
  %rest1 = phi <1 x float> [%high1, %with1], [%low1, %after2]
  ret void
}
