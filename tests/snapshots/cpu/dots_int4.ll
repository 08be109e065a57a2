define void @dots_1x1_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [4 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  ; ... 7 more of the last 1 lines: f82fe7c1
  %16 = sext i32 %0 to i64
  %17 = mul i64 %16, 2
  %18 = select i1 (icmp slt i64 %16, %8), i64 (add i64 %17, 2), i64 %9
  br label %head46
head46:
  %19 = phi i64 [%17, %entry], [%20, %after299]
  br i1 (icmp slt i64 %19, %18), label %body47, label %after48
body47:
  %21 = mul i64 (urem i64 (udiv i64 %19, %10), 8), 4
  %22 = call i64 @llvm.smin.i64(i64 (sub i64 32, %21), i64 4)
  br label %head56
head56:
  %23 = phi i64 [0, %body47], [%24, %after63]
  br i1 (icmp slt i64 %23, %22), label %body57, label %after58
body57:
  br label %head61
head61:
  %25 = phi i64 [0, %body57], [%26, %after139]
  %27 = phi <4 x float> [splat (float 0x0000000000000000), %body57], [%28, %after139]
  br i1 (icmp slt i64 %25, 1), label %body62, label %after63
body62:
  %29 = sub i64 128, 0
  br label %head68
head68:
  %30 = phi i64 [0, %body62], [%31, %body69]
  %32 = phi <4 x float> [%27, %body62], [%33, %body69]
  br i1 (icmp slt i64 %30, %29), label %body69, label %after70
body69:
  %34 = urem i64 %19, %10
  %35 = mul i64 (add i64 %34, (call i64 @llvm.smin.i64(i64 0, i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 %11, %34), i64 1)), -1)))), %12
  %36 = sext i32 0 to i64
  %37 = add i64 %30, %36
  %38 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %4, i64 (add i64 %35, %37)), align 1) to <4 x i32>), splat (i32 16)) to <4 x float>
  %39 = udiv i64 %37, 64
  %40 = add i64 %21, (call i64 @llvm.smin.i64(i64 %23, i64 (add i64 %22, -1)))
  %41 = bitcast i32 (shl i32 (zext i16 (load i16, ptr (getelementptr i16, ptr %5, i64 (add i64 %39, (mul i64 %40, 2))), align 1) to i32), 16) to float
  %42 = load i32, ptr (getelementptr i32, ptr %6, i64 (udiv i64 (add i64 (udiv i64 %37, 2), (mul i64 %40, 64)), 4)), align 1
  %31 = add nsw i64 %30, 4
  %43 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %36, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %44 = and <4 x i32> (trunc <4 x i64> %43 to <4 x i32>), splat (i32 7)
  %45 = add <4 x i32> %44, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 (trunc i64 (and i64 %37, 4) to i32), i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %46 = lshr <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %42, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), (mul <4 x i32> %45, splat (i32 4))
  %47 = fsub <4 x float> (sitofp <4 x i32> (and <4 x i32> %46, splat (i32 15)) to <4 x float>), splat (float 0x4020000000000000)
  %48 = fmul <4 x float> %47, (shufflevector <4 x float> (insertelement <4 x float> poison, float %41, i32 0), <4 x float> poison, <4 x i32> zeroinitializer)
  %49 = bitcast <4 x float> %48 to <4 x i32>
  %50 = add <4 x i32> (add <4 x i32> %49, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %49, splat (i32 16)), splat (i32 1))
  %51 = bitcast <4 x i32> (and <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %48, %48), <4 x i32> splat (i32 2143289344), <4 x i32> %50), splat (i32 -65536)) to <4 x float>
  %33 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %38, <4 x float> %51, <4 x float> %32)
  br label %head68
after70:
  br label %head137
head137:
  %52 = phi i64 [%29, %after70], [%53, %body138]
  %28 = phi <4 x float> [%32, %after70], [%54, %body138]
  br i1 (icmp slt i64 %52, 128), label %body138, label %after139
body138:
  %55 = urem i64 %19, %10
  %56 = mul i64 (add i64 %55, (call i64 @llvm.smin.i64(i64 0, i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 %11, %55), i64 1)), -1)))), %12
  %57 = sext i32 0 to i64
  %58 = add i64 %52, %57
  %59 = add i64 %56, %58
  %60 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 128, i64 %58)), i64 4)), i64 0)) to i32
  %61 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %60, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %62 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (call <4 x i16> @load_first_v4i16(ptr (getelementptr i16, ptr %4, i64 %59), i32 %60)) to <4 x i32>), splat (i32 16)) to <4 x float>
  %63 = extractelement <4 x i1> %61, i32 0
  %64 = udiv i64 %58, 64
  %65 = add i64 %21, (call i64 @llvm.smin.i64(i64 %23, i64 (add i64 %22, -1)))
  %66 = bitcast i32 (shl i32 (zext i16 (load i16, ptr (select i1 %63, ptr (getelementptr i16, ptr %5, i64 (add i64 %64, (mul i64 %65, 2))), ptr %1), align 1) to i32), 16) to float
  %67 = load i32, ptr (select i1 %63, ptr (getelementptr i32, ptr %6, i64 (udiv i64 (add i64 (udiv i64 %58, 2), (mul i64 %65, 64)), 4)), ptr %1), align 1
  %53 = add nsw i64 %52, 4
  %68 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %57, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %69 = and <4 x i32> (trunc <4 x i64> %68 to <4 x i32>), splat (i32 7)
  %70 = add <4 x i32> %69, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 (trunc i64 (and i64 %58, 4) to i32), i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %71 = lshr <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %67, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), (mul <4 x i32> %70, splat (i32 4))
  %72 = fsub <4 x float> (sitofp <4 x i32> (and <4 x i32> %71, splat (i32 15)) to <4 x float>), splat (float 0x4020000000000000)
  %73 = fmul <4 x float> %72, (shufflevector <4 x float> (insertelement <4 x float> poison, float %66, i32 0), <4 x float> poison, <4 x i32> zeroinitializer)
  %74 = bitcast <4 x float> %73 to <4 x i32>
  %75 = add <4 x i32> (add <4 x i32> %74, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %74, splat (i32 16)), splat (i32 1))
  %76 = bitcast <4 x i32> (and <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %73, %73), <4 x i32> splat (i32 2143289344), <4 x i32> %75), splat (i32 -65536)) to <4 x float>
  %54 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %62, <4 x float> %76, <4 x float> %28)
  br label %head137
after139:
  %26 = add nsw i64 %25, 1
  br label %head61
after63:
  %77 = fadd <4 x float> %27, (shufflevector <4 x float> %27, <4 x float> %27, <4 x i32> <i32 2, i32 3, i32 0, i32 1>)
  %78 = extractelement <4 x float> (fadd <4 x float> %77, (shufflevector <4 x float> %77, <4 x float> %77, <4 x i32> <i32 1, i32 0, i32 3, i32 2>)), i32 0
  store float %78, ptr (getelementptr float, ptr %3, i64 %23), align 1
  %24 = add nsw i64 %23, 1
  br label %head56
after58:
  br i1 (icmp slt i64 0, %13), label %then224, label %after225
then224:
  %79 = urem i64 %19, %10
  %80 = call i64 @llvm.smin.i64(i64 (sub i64 %11, %79), i64 1)
  br label %head230
head230:
  %81 = phi i64 [0, %then224], [%82, %after266]
  br i1 (icmp slt i64 %81, %80), label %body231, label %after232
body231:
  %83 = sub i64 %22, (urem i64 %22, 4)
  br label %head237
head237:
  %84 = phi i64 [0, %body231], [%85, %body238]
  br i1 (icmp slt i64 %84, %83), label %body238, label %after239
body238:
  %86 = sext i32 0 to i64
  %87 = add i64 %84, %86
  %88 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %81, 4), %87)), align 1
  %89 = add i64 (mul i64 (add i64 %79, %81), %14), (add i64 (add i64 %21, %87), %86)
  %90 = fadd <4 x float> %88, splat (float 0x0000000000000000)
  %91 = bitcast <4 x float> %90 to <4 x i32>
  %92 = add <4 x i32> (add <4 x i32> %91, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %91, splat (i32 16)), splat (i32 1))
  %93 = trunc <4 x i32> (lshr <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %90, %90), <4 x i32> splat (i32 2143289344), <4 x i32> %92), splat (i32 16)) to <4 x i16>
  store <4 x i16> %93, ptr (getelementptr i16, ptr %7, i64 %89), align 1
  %85 = add nsw i64 %84, 4
  br label %head237
after239:
  br i1 (icmp slt i64 %83, %22), label %then265, label %after266
then265:
  %94 = sext i32 0 to i64
  %95 = add i64 %83, %94
  %96 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %81, 4), %95)), align 1
  %97 = add i64 (mul i64 (add i64 %79, %81), %14), (add i64 (add i64 %21, %95), %94)
  %98 = fadd <4 x float> %96, splat (float 0x0000000000000000)
  %99 = bitcast <4 x float> %98 to <4 x i32>
  %100 = add <4 x i32> (add <4 x i32> %99, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %99, splat (i32 16)), splat (i32 1))
  %101 = trunc <4 x i32> (lshr <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %98, %98), <4 x i32> splat (i32 2143289344), <4 x i32> %100), splat (i32 16)) to <4 x i16>
  %102 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %22, i64 %95)), i64 4)), i64 0)) to i32
  %103 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %102, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4i16(<4 x i16> %101, ptr (getelementptr i16, ptr %7, i64 %97), i32 %102)
  br label %after266
after266:
  %82 = add nsw i64 %81, 1
  br label %head230
after232:
  br label %after225
after225:
  br i1 (icmp slt i64 %13, 1), label %then298, label %after299
then298:
  %104 = urem i64 %19, %10
  %105 = call i64 @llvm.smin.i64(i64 (sub i64 %11, %104), i64 1)
  br label %head304
head304:
  %106 = phi i64 [0, %then298], [%107, %after311]
  br i1 (icmp slt i64 %106, %105), label %body305, label %after306
body305:
  br label %head309
head309:
  %108 = phi i64 [0, %body305], [%109, %body310]
  br i1 (icmp slt i64 %108, %22), label %body310, label %after311
body310:
  %110 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %106, 4), %108)), align 1
  %111 = add i64 (mul i64 (add i64 %104, %106), %14), (mul i64 (add i64 %21, %108), %15)
  %112 = fadd float %110, 0x0000000000000000
  %113 = bitcast float %112 to i32
  %114 = trunc i32 (lshr i32 (select i1 (fcmp uno float %112, %112), i32 2143289344, i32 (add i32 (add i32 %113, 32767), (and i32 (lshr i32 %113, 16), 1))), 16) to i16
  store i16 %114, ptr (getelementptr i16, ptr %7, i64 %111), align 1
  %109 = add nsw i64 %108, 1
  br label %head309
after311:
  %107 = add nsw i64 %106, 1
  br label %head304
after306:
  br label %after299
after299:
  %20 = add nsw i64 %19, 1
  br label %head46
after48:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
define internal <4 x i16> @load_first_v4i16(ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  %all = load <4 x i16>, ptr %place, align 1
  ret <4 x i16> %all
part:
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %without1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr i16, ptr %place, i32 %start1
  %piece1 = load <1 x i16>, ptr %at1, align 1
  %long1 = shufflevector <1 x i16> %piece1, <1 x i16> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
without1:
  %short1 = shufflevector <1 x i16> zeroinitializer, <1 x i16> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
after1:
  %rest1 = phi <2 x i16> [%long1, %with1], [%short1, %without1]
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %without2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr i16, ptr %place, i32 %start2
  %piece2 = load <2 x i16>, ptr %at2, align 1
  %long2 = shufflevector <2 x i16> %piece2, <2 x i16> %rest1, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
without2:
  %short2 = shufflevector <2 x i16> %rest1, <2 x i16> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <4 x i16> [%long2, %with2], [%short2, %without2]
  ret <4 x i16> %rest2
}
define internal void @store_first_v4i16(<4 x i16> %all, ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  store <4 x i16> %all, ptr %place, align 1
  ret void
part:
  %low2 = shufflevector <4 x i16> %all, <4 x i16> %all, <2 x i32> <i32 0, i32 1>
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %after2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr i16, ptr %place, i32 %start2
  store <2 x i16> %low2, ptr %at2, align 1
  %high2 = shufflevector <4 x i16> %all, <4 x i16> %all, <2 x i32> <i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <2 x i16> [%high2, %with2], [%low2, %part]
  %low1 = shufflevector <2 x i16> %rest2, <2 x i16> %rest2, <1 x i32> <i32 0>
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %after1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr i16, ptr %place, i32 %start1
  store <1 x i16> %low1, ptr %at1, align 1
  %high1 = shufflevector <2 x i16> %rest2, <2 x i16> %rest2, <1 x i32> <i32 1>
  br label %after1
after1:
  %rest1 = phi <1 x i16> [%high1, %with1], [%low1, %after2]
  ret void
}
