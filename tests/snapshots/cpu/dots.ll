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
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 8 more of the last 1 lines: 7bab9072
  %16 = sext i32 %0 to i64
  %17 = mul i64 %16, 4
  %18 = select i1 (icmp slt i64 %16, %7), i64 (add i64 %17, 4), i64 %8
  br label %head46
head46:
  %19 = phi i64 [%17, %entry], [%20, %after194]
  br i1 (icmp slt i64 %19, %18), label %body47, label %after48
body47:
  %21 = mul i64 (urem i64 (udiv i64 %19, %9), 8), 4
  %22 = call i64 @llvm.smin.i64(i64 (sub i64 32, %21), i64 4)
  br label %head56
head56:
  %23 = phi i64 [0, %body47], [%24, %after63]
  br i1 (icmp slt i64 %23, %22), label %body57, label %after58
body57:
  br label %head61
head61:
  %25 = phi i64 [0, %body57], [%26, %after97]
  %27 = phi <4 x float> [splat (float 0x0000000000000000), %body57], [%28, %after97]
  br i1 (icmp slt i64 %25, 1), label %body62, label %after63
body62:
  %29 = sub i64 64, 0
  br label %head68
head68:
  %30 = phi i64 [0, %body62], [%31, %body69]
  %32 = phi <4 x float> [%27, %body62], [%33, %body69]
  br i1 (icmp slt i64 %30, %29), label %body69, label %after70
body69:
  %34 = urem i64 %19, %9
  %35 = mul i64 (add i64 %34, (call i64 @llvm.smin.i64(i64 0, i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 %10, %34), i64 1)), -1)))), %11
  %36 = add i64 %30, (sext i32 0 to i64)
  %37 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %35, %36)), align 1
  %38 = load <4 x float>, ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %21, (call i64 @llvm.smin.i64(i64 %23, i64 (add i64 %22, -1)))), %12), %36)), align 1
  %31 = add nsw i64 %30, 4
  %33 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %37, <4 x float> %38, <4 x float> %32)
  br label %head68
after70:
  br label %head95
head95:
  %39 = phi i64 [%29, %after70], [%40, %body96]
  %28 = phi <4 x float> [%32, %after70], [%41, %body96]
  br i1 (icmp slt i64 %39, 64), label %body96, label %after97
body96:
  %42 = urem i64 %19, %9
  %43 = mul i64 (add i64 %42, (call i64 @llvm.smin.i64(i64 0, i64 (add i64 (call i64 @llvm.smin.i64(i64 (sub i64 %10, %42), i64 1)), -1)))), %11
  %44 = add i64 %39, (sext i32 0 to i64)
  %45 = add i64 %43, %44
  %46 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 64, i64 %44)), i64 4)), i64 0)) to i32
  %47 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %46, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %48 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 %45), i32 %46)
  %49 = getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %21, (call i64 @llvm.smin.i64(i64 %23, i64 (add i64 %22, -1)))), %12), %44)
  %50 = call <4 x float> @load_first_v4f32(ptr %49, i32 %46)
  %40 = add nsw i64 %39, 4
  %41 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %48, <4 x float> %50, <4 x float> %28)
  br label %head95
after97:
  %26 = add nsw i64 %25, 1
  br label %head61
after63:
  %51 = fadd <4 x float> %27, (shufflevector <4 x float> %27, <4 x float> %27, <4 x i32> <i32 2, i32 3, i32 0, i32 1>)
  %52 = extractelement <4 x float> (fadd <4 x float> %51, (shufflevector <4 x float> %51, <4 x float> %51, <4 x i32> <i32 1, i32 0, i32 3, i32 2>)), i32 0
  store float %52, ptr (getelementptr float, ptr %3, i64 %23), align 1
  %24 = add nsw i64 %23, 1
  br label %head56
after58:
  br i1 (icmp slt i64 0, %13), label %then137, label %after138
then137:
  %53 = urem i64 %19, %9
  %54 = call i64 @llvm.smin.i64(i64 (sub i64 %10, %53), i64 1)
  br label %head143
head143:
  %55 = phi i64 [0, %then137], [%56, %after170]
  br i1 (icmp slt i64 %55, %54), label %body144, label %after145
body144:
  %57 = sub i64 %22, (urem i64 %22, 4)
  br label %head150
head150:
  %58 = phi i64 [0, %body144], [%59, %body151]
  br i1 (icmp slt i64 %58, %57), label %body151, label %after152
body151:
  %60 = sext i32 0 to i64
  %61 = add i64 %58, %60
  %62 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %55, 4), %61)), align 1
  %63 = add i64 (mul i64 (add i64 %53, %55), %14), (add i64 (add i64 %21, %61), %60)
  store <4 x float> (fadd <4 x float> %62, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %63), align 1
  %59 = add nsw i64 %58, 4
  br label %head150
after152:
  br i1 (icmp slt i64 %57, %22), label %then169, label %after170
then169:
  %64 = sext i32 0 to i64
  %65 = add i64 %57, %64
  %66 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %55, 4), %65)), align 1
  %67 = add i64 (mul i64 (add i64 %53, %55), %14), (add i64 (add i64 %21, %65), %64)
  %68 = fadd <4 x float> %66, splat (float 0x0000000000000000)
  %69 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %22, i64 %65)), i64 4)), i64 0)) to i32
  %70 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %69, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4f32(<4 x float> %68, ptr (getelementptr float, ptr %6, i64 %67), i32 %69)
  br label %after170
after170:
  %56 = add nsw i64 %55, 1
  br label %head143
after145:
  br label %after138
after138:
  br i1 (icmp slt i64 %13, 1), label %then193, label %after194
then193:
  %71 = urem i64 %19, %9
  %72 = call i64 @llvm.smin.i64(i64 (sub i64 %10, %71), i64 1)
  br label %head199
head199:
  %73 = phi i64 [0, %then193], [%74, %after206]
  br i1 (icmp slt i64 %73, %72), label %body200, label %after201
body200:
  br label %head204
head204:
  %75 = phi i64 [0, %body200], [%76, %body205]
  br i1 (icmp slt i64 %75, %22), label %body205, label %after206
body205:
  %77 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %73, 4), %75)), align 1
  store float (fadd float %77, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 (add i64 %71, %73), %14), (mul i64 (add i64 %21, %75), %15))), align 1
  %76 = add nsw i64 %75, 1
  br label %head204
after206:
  %74 = add nsw i64 %73, 1
  br label %head199
after201:
  br label %after194
after194:
  %20 = add nsw i64 %19, 1
  br label %head46
after48:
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
