define void @dots_1x1_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [4 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  ; ... 4 more of the last 1 lines: 6ea1ea2f
  %9 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  ; ... 9 more of the last 1 lines: 4aeae0a9
  %19 = sext i32 %0 to i64
  %20 = mul i64 %19, 2
  %21 = select i1 (icmp slt i64 %19, %9), i64 (add i64 %20, 2), i64 %10
  br label %head55
head55:
  %22 = phi i64 [%20, %entry], [%23, %after321]
  br i1 (icmp slt i64 %22, %21), label %body56, label %after57
body56:
  %24 = mul i64 (urem i64 (udiv i64 %22, %11), 8), 4
  %25 = call i64 @llvm.smin.i64(i64 (sub i64 32, %24), i64 4)
  br label %head65
head65:
  %26 = phi i64 [0, %body56], [%27, %after72]
  br i1 (icmp slt i64 %26, %25), label %body66, label %after67
body66:
  br label %head70
head70:
  %28 = phi i64 [0, %body66], [%29, %after78]
  %30 = phi <4 x float> [splat (float 0x0000000000000000), %body66], [%31, %after78]
  br i1 (icmp slt i64 %28, 1), label %body71, label %after72
body71:
  br label %head76
head76:
  %32 = phi i64 [0, %body71], [%33, %body77]
  %31 = phi <4 x float> [%30, %body71], [%34, %body77]
  br i1 (icmp slt i64 %32, 128), label %body77, label %after78
body77:
  %35 = udiv i64 %32, 2
  %36 = mul i64 %35, %12
  %37 = add i64 %24, (call i64 @llvm.smin.i64(i64 %26, i64 (add i64 %25, -1)))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr i8, ptr %4, i64 (add i64 %36, (mul i64 (add i64 %37, 4), %13))), i64 0), i32 0, i32 2, i32 1)
  %38 = bitcast i32 (shl i32 (zext i16 (load i16, ptr (getelementptr i16, ptr %5, i64 (add i64 (udiv i64 %32, 64), (mul i64 %37, 2))), align 1) to i32), 16) to float
  %39 = udiv i64 (add i64 %35, (mul i64 %37, 64)), 4
  %40 = getelementptr i32, ptr %6, i64 %39
  %41 = load i32, ptr %40, align 1
  %42 = load i32, ptr %40, align 1
  %43 = getelementptr i32, ptr %6, i64 (add i64 %39, 1)
  %44 = load i32, ptr %43, align 1
  %45 = load i32, ptr %43, align 1
  %46 = urem i64 %22, %11
  %47 = mul i64 (add i64 %46, (call i64 @llvm.smin.i64(i64 0, i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 %14, %46), i64 1)), -1)))), %15
  %48 = sext i32 0 to i64
  %49 = add i64 %47, (add i64 %32, %48)
  %50 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %7, i64 %49), align 1) to <4 x i32>), splat (i32 16)) to <4 x float>
  %51 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 %49, 4)), align 1) to <4 x i32>), splat (i32 16)) to <4 x float>
  %52 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 %49, 8)), align 1) to <4 x i32>), splat (i32 16)) to <4 x float>
  %53 = bitcast <4 x i32> (shl <4 x i32> (zext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %7, i64 (add i64 %49, 12)), align 1) to <4 x i32>), splat (i32 16)) to <4 x float>
  %33 = add nsw i64 %32, 16
  %54 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %48, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %55 = and <4 x i32> (trunc <4 x i64> %54 to <4 x i32>), splat (i32 7)
  %56 = add <4 x i32> %55, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 (trunc i64 (and i64 (add i64 %32, 12), 4) to i32), i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %57 = lshr <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %45, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), (mul <4 x i32> %56, splat (i32 4))
  %58 = fsub <4 x float> (sitofp <4 x i32> (and <4 x i32> %57, splat (i32 15)) to <4 x float>), splat (float 0x4020000000000000)
  %59 = shufflevector <4 x float> (insertelement <4 x float> poison, float %38, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %60 = bitcast <4 x float> (fmul <4 x float> %58, %59) to <4 x i32>
  %61 = and <4 x i32> (add <4 x i32> (add <4 x i32> %60, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %60, splat (i32 16)), splat (i32 1))), splat (i32 -65536)
  %62 = bitcast <4 x i32> %61 to <4 x float>
  %63 = add <4 x i32> %55, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 (trunc i64 (and i64 (add i64 %32, 8), 4) to i32), i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %64 = lshr <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %44, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), (mul <4 x i32> %63, splat (i32 4))
  %65 = bitcast <4 x float> (fmul <4 x float> (fsub <4 x float> (sitofp <4 x i32> (and <4 x i32> %64, splat (i32 15)) to <4 x float>), splat (float 0x4020000000000000)), %59) to <4 x i32>
  ; ... 1 more of the last 5 lines: b413726f
  %71 = and <4 x i32> (add <4 x i32> (add <4 x i32> %70, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %70, splat (i32 16)), splat (i32 1))), splat (i32 -65536)
  %72 = bitcast <4 x i32> %71 to <4 x float>
  %73 = add <4 x i32> %55, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 (trunc i64 (and i64 %32, 4) to i32), i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %74 = lshr <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %41, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), (mul <4 x i32> %73, splat (i32 4))
  %75 = bitcast <4 x float> (fmul <4 x float> (fsub <4 x float> (sitofp <4 x i32> (and <4 x i32> %74, splat (i32 15)) to <4 x float>), splat (float 0x4020000000000000)), %59) to <4 x i32>
  %76 = and <4 x i32> (add <4 x i32> (add <4 x i32> %75, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %75, splat (i32 16)), splat (i32 1))), splat (i32 -65536)
  %77 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %50, <4 x float> (bitcast <4 x i32> %76 to <4 x float>), <4 x float> %31)
  %78 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %52, <4 x float> %67, <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %51, <4 x float> %72, <4 x float> %77)))
  %34 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %53, <4 x float> %62, <4 x float> %78)
  br label %head76
after78:
  %29 = add nsw i64 %28, 1
  br label %head70
after72:
  %79 = fadd <4 x float> %30, (shufflevector <4 x float> %30, <4 x float> %30, <4 x i32> <i32 2, i32 3, i32 0, i32 1>)
  %80 = extractelement <4 x float> (fadd <4 x float> %79, (shufflevector <4 x float> %79, <4 x float> %79, <4 x i32> <i32 1, i32 0, i32 3, i32 2>)), i32 0
  store float %80, ptr (getelementptr float, ptr %3, i64 %26), align 1
  %27 = add nsw i64 %26, 1
  br label %head65
after67:
  br i1 (icmp slt i64 0, %16), label %then246, label %after247
then246:
  %81 = urem i64 %22, %11
  %82 = call i64 @llvm.smin.i64(i64 (sub i64 %14, %81), i64 1)
  br label %head252
head252:
  %83 = phi i64 [0, %then246], [%84, %after288]
  br i1 (icmp slt i64 %83, %82), label %body253, label %after254
body253:
  %85 = sub i64 %25, (urem i64 %25, 4)
  br label %head259
head259:
  %86 = phi i64 [0, %body253], [%87, %body260]
  br i1 (icmp slt i64 %86, %85), label %body260, label %after261
body260:
  %88 = sext i32 0 to i64
  %89 = add i64 %86, %88
  %90 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %83, 4), %89)), align 1
  %91 = add i64 (mul i64 (add i64 %81, %83), %17), (add i64 (add i64 %24, %89), %88)
  %92 = fadd <4 x float> %90, splat (float 0x0000000000000000)
  %93 = bitcast <4 x float> %92 to <4 x i32>
  %94 = add <4 x i32> (add <4 x i32> %93, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %93, splat (i32 16)), splat (i32 1))
  %95 = trunc <4 x i32> (lshr <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %92, %92), <4 x i32> splat (i32 2143289344), <4 x i32> %94), splat (i32 16)) to <4 x i16>
  store <4 x i16> %95, ptr (getelementptr i16, ptr %8, i64 %91), align 1
  %87 = add nsw i64 %86, 4
  br label %head259
after261:
  br i1 (icmp slt i64 %85, %25), label %then287, label %after288
then287:
  %96 = sext i32 0 to i64
  %97 = add i64 %85, %96
  %98 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %83, 4), %97)), align 1
  %99 = add i64 (mul i64 (add i64 %81, %83), %17), (add i64 (add i64 %24, %97), %96)
  %100 = fadd <4 x float> %98, splat (float 0x0000000000000000)
  %101 = bitcast <4 x float> %100 to <4 x i32>
  %102 = add <4 x i32> (add <4 x i32> %101, splat (i32 32767)), (and <4 x i32> (lshr <4 x i32> %101, splat (i32 16)), splat (i32 1))
  %103 = trunc <4 x i32> (lshr <4 x i32> (select <4 x i1> (fcmp uno <4 x float> %100, %100), <4 x i32> splat (i32 2143289344), <4 x i32> %102), splat (i32 16)) to <4 x i16>
  %104 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %25, i64 %97)), i64 4)), i64 0)) to i32
  %105 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %104, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4i16(<4 x i16> %103, ptr (getelementptr i16, ptr %8, i64 %99), i32 %104)
  br label %after288
after288:
  %84 = add nsw i64 %83, 1
  br label %head252
after254:
  br label %after247
after247:
  br i1 (icmp slt i64 %16, 1), label %then320, label %after321
then320:
  %106 = urem i64 %22, %11
  %107 = call i64 @llvm.smin.i64(i64 (sub i64 %14, %106), i64 1)
  br label %head326
head326:
  %108 = phi i64 [0, %then320], [%109, %after333]
  br i1 (icmp slt i64 %108, %107), label %body327, label %after328
body327:
  br label %head331
head331:
  %110 = phi i64 [0, %body327], [%111, %body332]
  br i1 (icmp slt i64 %110, %25), label %body332, label %after333
body332:
  %112 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %108, 4), %110)), align 1
  %113 = add i64 (mul i64 (add i64 %106, %108), %17), (mul i64 (add i64 %24, %110), %18)
  %114 = fadd float %112, 0x0000000000000000
  %115 = bitcast float %114 to i32
  %116 = trunc i32 (lshr i32 (select i1 (fcmp uno float %114, %114), i32 2143289344, i32 (add i32 (add i32 %115, 32767), (and i32 (lshr i32 %115, 16), 1))), 16) to i16
  store i16 %116, ptr (getelementptr i16, ptr %8, i64 %113), align 1
  %111 = add nsw i64 %110, 1
  br label %head331
after333:
  %109 = add nsw i64 %108, 1
  br label %head326
after328:
  br label %after321
after321:
  %23 = add nsw i64 %22, 1
  br label %head55
after57:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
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
