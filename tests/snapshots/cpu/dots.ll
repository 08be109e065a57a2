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
  %19 = phi i64 [%17, %entry], [%20, %after192]
  br i1 (icmp slt i64 %19, %18), label %body47, label %after48
body47:
  %21 = mul i64 (urem i64 (udiv i64 %19, %9), 8), 4
  %22 = call i64 @llvm.smin.i64(i64 (sub i64 32, %21), i64 4)
  br label %head56
head56:
  %23 = phi i64 [0, %body47], [%24, %after93]
  br i1 (icmp slt i64 %23, %22), label %body57, label %after58
body57:
  %25 = sub i64 64, 0
  br label %head62
head62:
  %26 = phi i64 [0, %body57], [%27, %body63]
  %28 = phi <4 x float> [splat (float 0x0000000000000000), %body57], [%29, %body63]
  br i1 (icmp slt i64 %26, %25), label %body63, label %after64
body63:
  %30 = urem i64 %19, %9
  %31 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %30, i64 (add i64 (add i64 %30, (call i64 @llvm.smin.i64(i64 (sub i64 %10, %30), i64 1))), -1))), %11), %26
  %32 = sext i32 0 to i64
  %33 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %31, %32)), align 1
  %34 = getelementptr float, ptr %5, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %21, %23), i64 (add i64 (add i64 %21, %22), -1))), %12), %26), %32)
  %35 = load <4 x float>, ptr %34, align 1
  %27 = add nsw i64 %26, 4
  %29 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %33, <4 x float> %35, <4 x float> %28)
  br label %head62
after64:
  br label %head91
head91:
  %36 = phi i64 [%25, %after64], [%37, %body92]
  %38 = phi <4 x float> [%28, %after64], [%39, %body92]
  br i1 (icmp slt i64 %36, 64), label %body92, label %after93
body92:
  %40 = urem i64 %19, %9
  %41 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %40, i64 (add i64 (add i64 %40, (call i64 @llvm.smin.i64(i64 (sub i64 %10, %40), i64 1))), -1))), %11), %36
  %42 = sext i32 0 to i64
  %43 = add i64 %41, %42
  %44 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 64, i64 (add i64 %36, %42))), i64 4)), i64 0)) to i32
  %45 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %44, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %46 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 %43), i32 %44)
  %47 = getelementptr float, ptr %5, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %21, %23), i64 (add i64 (add i64 %21, %22), -1))), %12), %36), %42)
  %48 = call <4 x float> @load_first_v4f32(ptr %47, i32 %44)
  %37 = add nsw i64 %36, 4
  %39 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %46, <4 x float> %48, <4 x float> %38)
  br label %head91
after93:
  %49 = fadd <4 x float> %38, (shufflevector <4 x float> %38, <4 x float> %38, <4 x i32> <i32 2, i32 3, i32 0, i32 1>)
  %50 = extractelement <4 x float> (fadd <4 x float> %49, (shufflevector <4 x float> %49, <4 x float> %49, <4 x i32> <i32 1, i32 0, i32 3, i32 2>)), i32 0
  store float %50, ptr (getelementptr float, ptr %3, i64 %23), align 1
  %24 = add nsw i64 %23, 1
  br label %head56
after58:
  br i1 (icmp slt i64 0, %13), label %then135, label %after136
then135:
  %51 = urem i64 %19, %9
  %52 = call i64 @llvm.smin.i64(i64 (sub i64 %10, %51), i64 1)
  br label %head141
head141:
  %53 = phi i64 [0, %then135], [%54, %after168]
  br i1 (icmp slt i64 %53, %52), label %body142, label %after143
body142:
  %55 = sub i64 %22, (urem i64 %22, 4)
  br label %head148
head148:
  %56 = phi i64 [0, %body142], [%57, %body149]
  br i1 (icmp slt i64 %56, %55), label %body149, label %after150
body149:
  %58 = sext i32 0 to i64
  %59 = add i64 %56, %58
  %60 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %53, 4), %59)), align 1
  %61 = add i64 (mul i64 (add i64 %51, %53), %14), (add i64 (add i64 %21, %59), %58)
  store <4 x float> (fadd <4 x float> %60, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %61), align 1
  %57 = add nsw i64 %56, 4
  br label %head148
after150:
  br i1 (icmp slt i64 %55, %22), label %then167, label %after168
then167:
  %62 = sext i32 0 to i64
  %63 = add i64 %55, %62
  %64 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %53, 4), %63)), align 1
  %65 = add i64 (mul i64 (add i64 %51, %53), %14), (add i64 (add i64 %21, %63), %62)
  %66 = fadd <4 x float> %64, splat (float 0x0000000000000000)
  %67 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %22, i64 %63)), i64 4)), i64 0)) to i32
  %68 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %67, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4f32(<4 x float> %66, ptr (getelementptr float, ptr %6, i64 %65), i32 %67)
  br label %after168
after168:
  %54 = add nsw i64 %53, 1
  br label %head141
after143:
  br label %after136
after136:
  br i1 (icmp slt i64 %13, 1), label %then191, label %after192
then191:
  %69 = urem i64 %19, %9
  %70 = call i64 @llvm.smin.i64(i64 (sub i64 %10, %69), i64 1)
  br label %head197
head197:
  %71 = phi i64 [0, %then191], [%72, %after204]
  br i1 (icmp slt i64 %71, %70), label %body198, label %after199
body198:
  br label %head202
head202:
  %73 = phi i64 [0, %body198], [%74, %body203]
  br i1 (icmp slt i64 %73, %22), label %body203, label %after204
body203:
  %75 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %71, 4), %73)), align 1
  store float (fadd float %75, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 (add i64 %69, %71), %14), (mul i64 (add i64 %21, %73), %15))), align 1
  %74 = add nsw i64 %73, 1
  br label %head202
after204:
  %72 = add nsw i64 %71, 1
  br label %head197
after199:
  br label %after192
after192:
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
