define void @indirect_panels_6x4_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [24 x i64], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  ; ... 20 more of the last 1 lines: 913a5969
  br label %head80
head80:
  %29 = phi i64 [0, %entry], [%30, %body81]
  br i1 (icmp slt i64 %29, 5), label %body81, label %after82
body81:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %8), %9), %29), (sext i32 0 to i64))), align 1
  %30 = add nsw i64 %29, 4
  br label %head80
after82:
  %31 = sext i32 %0 to i64
  %32 = mul i64 %31, %10
  %33 = select i1 (icmp slt i64 %31, %11), i64 (add i64 %32, %10), i64 %12
  br label %head97
head97:
  %34 = phi i64 [%32, %after82], [%35, %after104]
  br i1 (icmp slt i64 %34, %33), label %body98, label %after99
body98:
  br label %head102
head102:
  %36 = phi i64 [0, %body98], [%37, %after310]
  br i1 (icmp slt i64 %36, 1), label %body103, label %after104
body103:
  %38 = icmp slt i64 0, %13
  br i1 %38, label %then107, label %after108
then107:
  br label %head110
head110:
  %39 = phi i64 [0, %then107], [%40, %after129]
  br i1 (icmp slt i64 %39, 4), label %body111, label %after112
body111:
  %41 = add i64 %39, 6
  %42 = getelementptr float, ptr %5, i64 (add i64 (mul i64 (udiv i64 %41, 2), %14), (mul i64 (urem i64 %41, 2), %15))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %42, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: d60119ae
  br label %head127
head127:
  %43 = phi i64 [0, %body111], [%44, %body128]
  br i1 (icmp slt i64 %43, 4), label %body128, label %after129
body128:
  %45 = add i64 (mul i64 (udiv i64 %39, 2), %14), (mul i64 (urem i64 %39, 2), %15)
  %46 = sext i32 0 to i64
  %47 = add i64 %43, %46
  %48 = add i64 %45, %47
  %49 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 %47)), i64 4)), i64 0)) to i32
  %50 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %49, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %51 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %5, i64 %48), i32 %49)
  store <4 x float> %51, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %8), %16), (mul i64 %43, 4)), (mul i64 %39, 4)), %46)), align 1
  %44 = add nsw i64 %43, 4
  br label %head127
after129:
  %40 = add nsw i64 %39, 1
  br label %head110
after112:
  br label %after108
after108:
  %52 = icmp slt i64 0, %17
  %53 = xor i1 %38, -1
  br i1 (and i1 %52, %53), label %then159, label %after160
then159:
  br label %head164
head164:
  %54 = phi i64 [0, %then159], [%55, %after171]
  br i1 (icmp slt i64 %54, 4), label %body165, label %after166
body165:
  br label %head169
head169:
  %56 = phi i64 [0, %body165], [%57, %after176]
  br i1 (icmp slt i64 %56, 4), label %body170, label %after171
body170:
  br label %head174
head174:
  %58 = phi i64 [0, %body170], [%59, %body175]
  br i1 (icmp slt i64 %58, 4), label %body175, label %after176
body175:
  %60 = add i64 %54, %56
  %61 = mul i64 (call i64 @llvm.smin.i64(i64 %60, i64 3)), %18
  %62 = mul i64 (udiv i64 %58, 2), %14
  %63 = add i64 %61, %62
  %64 = mul i64 (urem i64 %58, 2), %15
  %65 = add i64 %63, %64
  %66 = sext i32 0 to i64
  %67 = add i64 %65, %66
  %68 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 (add i64 %58, %66))), i64 4)), i64 0)) to i32
  %69 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %68, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %70 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %5, i64 %67), i32 %68)
  %71 = getelementptr float, ptr %5, i64 (add i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %60, 1), i64 3)), %18), %62), %64), %66)
  %72 = call <4 x float> @load_first_v4f32(ptr %71, i32 %68)
  ; ... 2 more of the last 2 lines: cf9d21dc
  %77 = shufflevector <4 x float> %72, <4 x float> %72, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %78 = shufflevector <4 x float> %70, <4 x float> %70, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %79 = shufflevector <4 x float> %76, <4 x float> %76, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %80 = shufflevector <4 x float> %74, <4 x float> %74, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %81 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %82 = icmp eq <4 x i32> (and <4 x i32> %81, splat (i32 1)), splat (i32 0)
  %83 = select <4 x i1> %82, <4 x float> %74, <4 x float> %79
  %84 = shufflevector <4 x float> %83, <4 x float> %83, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: 65484223
  %91 = add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %8), %16), (mul i64 %54, 4)), (mul i64 %58, 4)), (add i64 %56, %66)
  %92 = icmp eq <4 x i32> (and <4 x i32> %81, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %92, <4 x float> %85, <4 x float> %84), ptr (getelementptr float, ptr %4, i64 %91), align 1
  store <4 x float> (select <4 x i1> %92, <4 x float> %89, <4 x float> %88), ptr (getelementptr float, ptr %4, i64 (add i64 %91, 4)), align 1
  store <4 x float> (select <4 x i1> %92, <4 x float> %86, <4 x float> %83), ptr (getelementptr float, ptr %4, i64 (add i64 %91, 8)), align 1
  store <4 x float> (select <4 x i1> %92, <4 x float> %90, <4 x float> %87), ptr (getelementptr float, ptr %4, i64 (add i64 %91, 12)), align 1
  %59 = add nsw i64 %58, 4
  br label %head174
after176:
  ; ... 2 more of the last 3 lines: 97b3ebc0
  br label %after160
after160:
  br i1 (and i1 (xor i1 %52, -1), %53), label %then263, label %after264
then263:
  br label %head267
head267:
  %93 = phi i64 [0, %then263], [%94, %after274]
  br i1 (icmp slt i64 %93, 4), label %body268, label %after269
body268:
  br label %head272
head272:
  %95 = phi i64 [0, %body268], [%96, %after279]
  br i1 (icmp slt i64 %95, 4), label %body273, label %after274
body273:
  br label %head277
head277:
  %97 = phi i64 [0, %body273], [%98, %body278]
  br i1 (icmp slt i64 %97, 4), label %body278, label %after279
body278:
  %99 = add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %93, %97), i64 3)), %18), (mul i64 (udiv i64 %95, 2), %14)), (mul i64 (urem i64 %95, 2), %15)
  %100 = load float, ptr (getelementptr float, ptr %5, i64 %99), align 1
  store float %100, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %8), %16), (mul i64 %93, 4)), (mul i64 %95, 4)), %97)), align 1
  %98 = add nsw i64 %97, 1
  br label %head277
after279:
  ; ... 2 more of the last 3 lines: 4bb89a54
  br label %after264
after264:
  %101 = mul i64 (urem i64 %34, %20), %21
  %102 = call i64 @llvm.smin.i64(i64 (sub i64 %19, %101), i64 %21)
  br label %head308
head308:
  %103 = phi i64 [0, %after264], [%104, %after837]
  br i1 (icmp slt i64 %103, %102), label %body309, label %after310
body309:
  br label %head313
head313:
  %105 = phi i64 [0, %body309], [%106, %after324]
  br i1 (icmp slt i64 %105, 2), label %body314, label %after315
body314:
  %107 = add i64 %101, %103
  %108 = add i64 %107, (call i64 @llvm.smin.i64(i64 (sub i64 %102, %103), i64 6))
  br label %head322
head322:
  %109 = phi i64 [%107, %body314], [%110, %body323]
  br i1 (icmp slt i64 %109, %108), label %body323, label %after324
body323:
  %111 = add i64 (mul i64 (sub i64 %109, %107), 4), %105
  %112 = sext i32 0 to i64
  %113 = add i64 %111, %112
  %114 = add i64 %105, %112
  %115 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %114, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %116 = sext <4 x i32> (trunc <4 x i64> %115 to <4 x i32>) to <4 x i64>
  %117 = add <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %109, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %116), splat (i64 -1)
  %118 = icmp ult <4 x i64> %117, (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %22, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer)
  %119 = add i64 %23, (mul i64 %109, %24)
  %120 = mul <4 x i64> %116, (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %24, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer)
  %121 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %119, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %120
  %122 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 (mul i64 %114, 2), i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 2, i64 4, i64 6>
  %123 = sub <4 x i64> %121, %122
  %124 = add i64 (add i64 (mul i64 %worker, %8), %9), %25
  %125 = call <4 x i64> @llvm.smax.v4i64(<4 x i64> %122, <4 x i64> splat (i64 0))
  %126 = sub <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %124, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %125
  store <4 x i64> (select <4 x i1> %118, <4 x i64> %123, <4 x i64> %126), ptr (getelementptr i64, ptr %3, i64 %113), align 1
  %110 = add nsw i64 %109, 1
  br label %head322
after324:
  %106 = add nsw i64 %105, 4
  br label %head313
after315:
  br label %head369
head369:
  %127 = phi i64 [0, %after315], [%128, %after579]
  br i1 (icmp slt i64 %127, 4), label %body370, label %after371
body370:
  %129 = call i64 @llvm.smin.i64(i64 (sub i64 %102, %103), i64 6)
  br i1 (and i1 (icmp slt i64 0, %129), (icmp sle i64 %129, 2)), label %then374, label %after375
then374:
  %130 = add i64 %129, -1
  %131 = mul i64 (call i64 @llvm.smin.i64(i64 %130, i64 0)), 4
  %132 = mul i64 (call i64 @llvm.smin.i64(i64 %130, i64 1)), 4
  %133 = mul i64 %worker, %8
  %134 = add i64 (add i64 %133, %16), (mul i64 %127, 4)
  %135 = sext i32 0 to i64
  %136 = icmp slt i64 0, %36
  %137 = add i64 %133, %127
  %138 = add i64 (add i64 %137, %135), 64
  call void @apart396(ptr %1, ptr %2, ptr %3, ptr %4, ptr %6, i64 %131, i64 %132, i64 %134, i1 %136, i64 %137, i1 (xor i1 %136, -1))
  br label %after375
after375:
  br i1 (and i1 (icmp slt i64 2, %129), (icmp sle i64 %129, 4)), label %then457, label %after458
then457:
  %139 = add i64 %129, -1
  %140 = mul i64 (call i64 @llvm.smin.i64(i64 %139, i64 0)), 4
  %141 = mul i64 (call i64 @llvm.smin.i64(i64 %139, i64 1)), 4
  %142 = mul i64 (call i64 @llvm.smin.i64(i64 %139, i64 2)), 4
  %143 = mul i64 (call i64 @llvm.smin.i64(i64 %139, i64 3)), 4
  %144 = mul i64 %worker, %8
  %145 = add i64 (add i64 %144, %16), (mul i64 %127, 4)
  %146 = sext i32 0 to i64
  %147 = icmp slt i64 0, %36
  %148 = add i64 %144, %127
  %149 = add i64 %148, %146
  %150 = add i64 %149, 64
  %151 = add i64 %149, 128
  %152 = add i64 %149, 192
  call void @apart483(ptr %1, ptr %2, ptr %3, ptr %4, ptr %6, i64 %140, i64 %141, i64 %142, i64 %143, i64 %145, i1 %147, i64 %148, i1 (xor i1 %147, -1))
  br label %after458
after458:
  br i1 (and i1 (icmp slt i64 4, %129), (icmp sle i64 %129, 6)), label %then578, label %after579
then578:
  %153 = add i64 %129, -1
  %154 = mul i64 (call i64 @llvm.smin.i64(i64 %153, i64 0)), 4
  ; ... 5 more of the last 1 lines: 780ccd09
  %160 = sub i64 2, 0
  %161 = mul i64 %worker, %8
  %162 = add i64 (add i64 %161, %16), (mul i64 %127, 4)
  %163 = sext i32 0 to i64
  %164 = icmp slt i64 0, %36
  %165 = add i64 %161, %127
  %166 = add i64 %165, %163
  %167 = add i64 %166, 64
  ; ... 4 more of the last 1 lines: a3659035
  %172 = xor i1 %164, -1
  call void @apart611(ptr %1, ptr %2, ptr %3, ptr %4, ptr %6, i64 %154, i64 %155, i64 %156, i64 %157, i64 %158, i64 %159, i64 %160, i64 %162, i1 %164, i64 %165, i1 %172)
  br label %after579
after579:
  %128 = add nsw i64 %127, 4
  br label %head369
after371:
  br i1 (icmp eq i64 %36, 0), label %then836, label %after837
then836:
  br i1 (icmp slt i64 0, %26), label %then839, label %after840
then839:
  %173 = call i64 @llvm.smin.i64(i64 (sub i64 %102, %103), i64 6)
  br label %head844
head844:
  %174 = phi i64 [0, %then839], [%175, %after851]
  br i1 (icmp slt i64 %174, %173), label %body845, label %after846
body845:
  br label %head849
head849:
  %176 = phi i64 [0, %body845], [%177, %body850]
  br i1 (icmp slt i64 %176, 4), label %body850, label %after851
body850:
  %178 = sext i32 0 to i64
  %179 = add i64 %176, %178
  %180 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %174, 64)), %179)), align 1
  %181 = add i64 (mul i64 (add i64 (add i64 %101, %103), %174), %27), (add i64 %179, %178)
  store <4 x float> (fadd <4 x float> %180, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %7, i64 %181), align 1
  %177 = add nsw i64 %176, 4
  br label %head849
after851:
  %175 = add nsw i64 %174, 1
  br label %head844
after846:
  br label %after840
after840:
  br i1 (icmp slt i64 %26, 1), label %then871, label %after872
then871:
  %182 = call i64 @llvm.smin.i64(i64 (sub i64 %102, %103), i64 6)
  br label %head876
head876:
  %183 = phi i64 [0, %then871], [%184, %after883]
  br i1 (icmp slt i64 %183, %182), label %body877, label %after878
body877:
  br label %head881
head881:
  %185 = phi i64 [0, %body877], [%186, %body882]
  br i1 (icmp slt i64 %185, 4), label %body882, label %after883
body882:
  %187 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %183, 64)), %185)), align 1
  store float (fadd float %187, 0x0000000000000000), ptr (getelementptr float, ptr %7, i64 (add i64 (mul i64 (add i64 (add i64 %101, %103), %183), %27), (mul i64 %185, %28))), align 1
  %186 = add nsw i64 %185, 1
  br label %head881
after883:
  %184 = add nsw i64 %183, 1
  br label %head876
after878:
  br label %after872
after872:
  br label %after837
after837:
  %104 = add nsw i64 %103, 6
  br label %head308
after310:
  %37 = add nsw i64 %36, 1
  br label %head102
after104:
  %35 = add nsw i64 %34, 1
  br label %head97
after99:
  ret void
}
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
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
declare <4 x i64> @llvm.smax.v4i64(<4 x i64>, <4 x i64>)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
define internal void @apart396(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4, i64 %5, i64 %6, i64 %7, i1 %8, i64 %9, i1 %10) noinline nounwind {
entry:
  br label %head397
head397:
  %11 = phi i64 [0, %entry], [%12, %after412]
  %13 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%14, %after412]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %after412]
  br i1 (icmp slt i64 %11, 2), label %body398, label %after399
body398:
  %17 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %5, %11)), align 1
  %18 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %6, %11)), align 1
  br label %head410
head410:
  %19 = phi i64 [0, %body398], [%20, %body411]
  %14 = phi <4 x float> [%13, %body398], [%21, %body411]
  %16 = phi <4 x float> [%15, %body398], [%22, %body411]
  br i1 (icmp slt i64 %19, 2), label %body411, label %after412
body411:
  %23 = add i64 (mul i64 %11, 2), %19
  %24 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 %7, (mul i64 %23, 4)), (sext i32 0 to i64))), align 1
  %25 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %17, %23)), align 1
  %26 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %18, %23)), align 1
  %20 = add nsw i64 %19, 1
  %27 = shufflevector <4 x float> (insertelement <4 x float> poison, float %25, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %27, <4 x float> %24, <4 x float> %14)
  %28 = shufflevector <4 x float> (insertelement <4 x float> poison, float %26, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %22 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %28, <4 x float> %24, <4 x float> %16)
  br label %head410
after412:
  %12 = add nsw i64 %11, 1
  br label %head397
after399:
  br i1 %8, label %then439, label %after440
then439:
  %29 = add i64 %9, (sext i32 0 to i64)
  %30 = getelementptr float, ptr %3, i64 %29
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %30, align 1), %13), ptr %30, align 1
  %31 = getelementptr float, ptr %3, i64 (add i64 %29, 64)
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %31, align 1), %15), ptr %31, align 1
  br label %after440
after440:
  br i1 %10, label %then450, label %after451
then450:
  %32 = add i64 %9, (sext i32 0 to i64)
  store <4 x float> %13, ptr (getelementptr float, ptr %3, i64 %32), align 1
  store <4 x float> %15, ptr (getelementptr float, ptr %3, i64 (add i64 %32, 64)), align 1
  br label %after451
after451:
  ret void
}
define internal void @apart483(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i1 %10, i64 %11, i1 %12) noinline nounwind {
entry:
  br label %head484
head484:
  %13 = phi i64 [0, %entry], [%14, %after507]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %after507]
  %17 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%18, %after507]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %after507]
  %21 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%22, %after507]
  br i1 (icmp slt i64 %13, 2), label %body485, label %after486
body485:
  %23 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %5, %13)), align 1
  %24 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %6, %13)), align 1
  %25 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %7, %13)), align 1
  %26 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %8, %13)), align 1
  br label %head505
head505:
  %27 = phi i64 [0, %body485], [%28, %body506]
  %16 = phi <4 x float> [%15, %body485], [%29, %body506]
  %18 = phi <4 x float> [%17, %body485], [%30, %body506]
  %20 = phi <4 x float> [%19, %body485], [%31, %body506]
  %22 = phi <4 x float> [%21, %body485], [%32, %body506]
  br i1 (icmp slt i64 %27, 2), label %body506, label %after507
body506:
  %33 = add i64 (mul i64 %13, 2), %27
  %34 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 %9, (mul i64 %33, 4)), (sext i32 0 to i64))), align 1
  %35 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %23, %33)), align 1
  %36 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %24, %33)), align 1
  %37 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %25, %33)), align 1
  %38 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %26, %33)), align 1
  %28 = add nsw i64 %27, 1
  %39 = shufflevector <4 x float> (insertelement <4 x float> poison, float %35, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %29 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %39, <4 x float> %34, <4 x float> %16)
  ; ... 3 more of the last 2 lines: 04cc2a8d
  br label %head505
after507:
  %14 = add nsw i64 %13, 1
  br label %head484
after486:
  br i1 %10, label %then548, label %after549
then548:
  %43 = add i64 %11, (sext i32 0 to i64)
  %44 = getelementptr float, ptr %3, i64 %43
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %44, align 1), %15), ptr %44, align 1
  %45 = getelementptr float, ptr %3, i64 (add i64 %43, 64)
  ; ... 2 more of the last 2 lines: ab377006
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %47, align 1), %21), ptr %47, align 1
  br label %after549
after549:
  br i1 %12, label %then567, label %after568
then567:
  %48 = add i64 %11, (sext i32 0 to i64)
  store <4 x float> %15, ptr (getelementptr float, ptr %3, i64 %48), align 1
  store <4 x float> %17, ptr (getelementptr float, ptr %3, i64 (add i64 %48, 64)), align 1
  store <4 x float> %19, ptr (getelementptr float, ptr %3, i64 (add i64 %48, 128)), align 1
  store <4 x float> %21, ptr (getelementptr float, ptr %3, i64 (add i64 %48, 192)), align 1
  br label %after568
after568:
  ret void
}
define internal void @apart611(ptr %0, ptr %1, ptr %2, ptr %3, ptr %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i1 %13, i64 %14, i1 %15) noinline nounwind {
entry:
  br label %head612
head612:
  %16 = phi i64 [0, %entry], [%17, %after738]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %after738]
  ; ... 5 more of the last 1 lines: b68f011f
  br i1 (icmp slt i64 %16, 2), label %body613, label %after614
body613:
  %30 = load i64, ptr (getelementptr i64, ptr %2, i64 (add i64 %5, %16)), align 1
  ; ... 5 more of the last 1 lines: 293effb4
  br label %head641
head641:
  %36 = phi i64 [0, %body613], [%37, %body642]
  %38 = phi <4 x float> [%18, %body613], [%39, %body642]
  ; ... 5 more of the last 1 lines: 55ea6b70
  br i1 (icmp slt i64 %36, %11), label %body642, label %after643
body642:
  %50 = add i64 (mul i64 %16, 2), %36
  %51 = add i64 (add i64 %12, (mul i64 %50, 4)), (sext i32 0 to i64)
  %52 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 %51), align 1
  %53 = add i64 %30, %50
  %54 = load float, ptr (getelementptr float, ptr %4, i64 %53), align 1
  ; ... 5 more of the last 2 lines: d8454fdf
  %65 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %51, 4)), align 1
  %66 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %53, 1)), align 1
  ; ... 5 more of the last 1 lines: 7576a1e8
  %37 = add nsw i64 %36, 2
  %72 = shufflevector <4 x float> (insertelement <4 x float> poison, float %54, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %73 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %72, <4 x float> %52, <4 x float> %38)
  ; ... 11 more of the last 2 lines: 64302293
  br label %head641
after643:
  br label %head736
head736:
  %90 = phi i64 [%11, %after643], [%91, %body737]
  %19 = phi <4 x float> [%38, %after643], [%92, %body737]
  ; ... 5 more of the last 1 lines: 10cf814b
  br i1 (icmp slt i64 %90, 2), label %body737, label %after738
body737:
  %98 = add i64 (mul i64 %16, 2), %90
  %99 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 %12, (mul i64 %98, 4)), (sext i32 0 to i64))), align 1
  %100 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %30, %98)), align 1
  ; ... 5 more of the last 1 lines: 55051399
  %91 = add nsw i64 %90, 1
  %106 = shufflevector <4 x float> (insertelement <4 x float> poison, float %100, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %92 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %106, <4 x float> %99, <4 x float> %19)
  ; ... 5 more of the last 2 lines: aa18c50f
  br label %head736
after738:
  %17 = add nsw i64 %16, 1
  br label %head612
after614:
  br i1 %13, label %then793, label %after794
then793:
  %112 = add i64 %14, (sext i32 0 to i64)
  %113 = getelementptr float, ptr %3, i64 %112
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %113, align 1), %18), ptr %113, align 1
  %114 = getelementptr float, ptr %3, i64 (add i64 %112, 64)
  ; ... 4 more of the last 2 lines: b5b77cec
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %118, align 1), %28), ptr %118, align 1
  br label %after794
after794:
  br i1 %15, label %then820, label %after821
then820:
  %119 = add i64 %14, (sext i32 0 to i64)
  store <4 x float> %18, ptr (getelementptr float, ptr %3, i64 %119), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %3, i64 (add i64 %119, 64)), align 1
  ; ... 4 more of the last 1 lines: 54102c68
  br label %after821
after821:
  ret void
}
