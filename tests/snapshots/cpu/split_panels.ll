define void @panels_6x4_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  ; ... 5 more of the last 1 lines: 62571a67
  %13 = sext i32 %0 to i64
  %14 = select i1 (icmp slt i64 %13, 12), i64 (add i64 %13, 1), i64 13
  br label %head38
head38:
  %15 = phi i64 [%13, %entry], [%16, %after49]
  br i1 (icmp slt i64 %15, %14), label %body39, label %after40
body39:
  %17 = mul i64 %15, 53
  %18 = udiv i64 %17, 13
  %19 = udiv i64 (add i64 %17, 53), 13
  br label %head47
head47:
  %20 = phi i64 [%18, %body39], [%21, %after248]
  br i1 (icmp slt i64 %20, %19), label %body48, label %after49
body48:
  %22 = icmp slt i64 0, %7
  br i1 %22, label %then52, label %after53
then52:
  %23 = mul i64 (urem i64 %20, 53), 756
  %24 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %23), i64 756)
  br label %head59
head59:
  %25 = phi i64 [0, %then52], [%26, %after75]
  br i1 (icmp slt i64 %25, %24), label %body60, label %after61
body60:
  %27 = add i64 %23, %25
  %28 = getelementptr float, ptr %3, i64 (mul i64 (add i64 %27, 6), %8)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %28, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: ba6e7c56
  br label %head73
head73:
  %29 = phi i64 [0, %body60], [%30, %body74]
  br i1 (icmp slt i64 %29, 4), label %body74, label %after75
body74:
  %31 = add i64 (mul i64 %27, %8), %29
  %32 = sext i32 0 to i64
  %33 = add i64 %31, %32
  %34 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 (add i64 %29, %32))), i64 4)), i64 0)) to i32
  %35 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %34, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %36 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %33), i32 %34)
  store <4 x float> %36, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %29, 756)), (mul i64 %25, 4)), %32), 384)), align 1
  %30 = add nsw i64 %29, 4
  br label %head73
after75:
  %26 = add nsw i64 %25, 1
  br label %head59
after61:
  br label %after53
after53:
  %37 = icmp slt i64 0, %9
  %38 = xor i1 %22, -1
  br i1 (and i1 %37, %38), label %then102, label %after103
then102:
  br label %head107
head107:
  %39 = phi i64 [0, %then102], [%40, %after114]
  br i1 (icmp slt i64 %39, 4), label %body108, label %after109
body108:
  br label %head112
head112:
  %41 = phi i64 [0, %body108], [%42, %after123]
  br i1 (icmp slt i64 %41, 4), label %body113, label %after114
body113:
  %43 = mul i64 (urem i64 %20, 53), 756
  %44 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %43), i64 756)
  br label %head121
head121:
  %45 = phi i64 [0, %body113], [%46, %body122]
  br i1 (icmp slt i64 %45, %44), label %body122, label %after123
body122:
  %47 = add i64 %39, %41
  %48 = mul i64 (call i64 @llvm.smin.i64(i64 %47, i64 3)), %10
  %49 = mul i64 (add i64 %43, %45), %8
  %50 = add i64 %48, %49
  %51 = sext i32 0 to i64
  %52 = add i64 %50, %51
  %53 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %44, i64 (add i64 %45, %51))), i64 4)), i64 0)) to i32
  %54 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %53, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %55 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %52), i32 %53)
  %56 = getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %47, 1), i64 3)), %10), %49), %51)
  %57 = call <4 x float> @load_first_v4f32(ptr %56, i32 %53)
  ; ... 2 more of the last 2 lines: 7453d952
  %62 = shufflevector <4 x float> %57, <4 x float> %57, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %63 = shufflevector <4 x float> %55, <4 x float> %55, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %64 = shufflevector <4 x float> %61, <4 x float> %61, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %65 = shufflevector <4 x float> %59, <4 x float> %59, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %66 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %67 = icmp eq <4 x i32> (and <4 x i32> %66, splat (i32 1)), splat (i32 0)
  %68 = select <4 x i1> %67, <4 x float> %59, <4 x float> %64
  %69 = shufflevector <4 x float> %68, <4 x float> %68, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: d885206d
  %76 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %39, 756)), (mul i64 %45, 4)), (add i64 %41, %51)
  %77 = add i64 %76, 384
  %78 = icmp eq <4 x i32> (and <4 x i32> %66, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %78, <4 x float> %70, <4 x float> %69), ptr (getelementptr float, ptr %4, i64 %77), align 1
  store <4 x float> (select <4 x i1> %78, <4 x float> %74, <4 x float> %73), ptr (getelementptr float, ptr %4, i64 (add i64 %76, 388)), align 1
  store <4 x float> (select <4 x i1> %78, <4 x float> %71, <4 x float> %68), ptr (getelementptr float, ptr %4, i64 (add i64 %76, 392)), align 1
  store <4 x float> (select <4 x i1> %78, <4 x float> %75, <4 x float> %72), ptr (getelementptr float, ptr %4, i64 (add i64 %76, 396)), align 1
  %46 = add nsw i64 %45, 4
  br label %head121
after123:
  ; ... 2 more of the last 3 lines: d3b692a5
  br label %after103
after103:
  br i1 (and i1 (xor i1 %37, -1), %38), label %then204, label %after205
then204:
  br label %head208
head208:
  %79 = phi i64 [0, %then204], [%80, %after219]
  br i1 (icmp slt i64 %79, 4), label %body209, label %after210
body209:
  %81 = mul i64 (urem i64 %20, 53), 756
  %82 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %81), i64 756)
  br label %head217
head217:
  %83 = phi i64 [0, %body209], [%84, %after224]
  br i1 (icmp slt i64 %83, %82), label %body218, label %after219
body218:
  br label %head222
head222:
  %85 = phi i64 [0, %body218], [%86, %body223]
  br i1 (icmp slt i64 %85, 4), label %body223, label %after224
body223:
  %87 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %79, %85), i64 3)), %10), (mul i64 (add i64 %81, %83), %8))), align 1
  store float %87, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %79, 756)), (mul i64 %83, 4)), %85), 384)), align 1
  %86 = add nsw i64 %85, 1
  br label %head222
after224:
  ; ... 2 more of the last 3 lines: caf3a587
  br label %after205
after205:
  br label %head246
head246:
  %88 = phi i64 [0, %after205], [%89, %after733]
  br i1 (icmp slt i64 %88, 2), label %body247, label %after248
body247:
  br label %head251
head251:
  %90 = phi i64 [0, %body247], [%91, %after471]
  br i1 (icmp slt i64 %90, 4), label %body252, label %after253
body252:
  br i1 %22, label %then256, label %after257
then256:
  br label %head258
head258:
  %92 = phi i64 [0, %then256], [%93, %body259]
  br i1 (icmp slt i64 %92, 756), label %body259, label %after260
body259:
  %94 = mul i64 (urem i64 %20, 53), 756
  %95 = add i64 %94, (call i64 @llvm.smin.i64(i64 (sub i64 40000, %94), i64 756))
  %96 = icmp eq i64 %95, 40000
  %97 = getelementptr float, ptr %3, i64 (add i64 (mul i64 (select i1 %96, i64 4, i64 0), %10), (mul i64 (add i64 (select i1 %96, i64 0, i64 %95), %92), %8))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %97, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: bc884df8
  %93 = add nsw i64 %92, 1
  br label %head258
after260:
  br label %after257
after257:
  %98 = call i64 @llvm.smin.i64(i64 (sub i64 2, %88), i64 6)
  br i1 (and i1 (icmp slt i64 0, %98), (icmp sle i64 %98, 2)), label %then282, label %after283
then282:
  call void @apart289(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %90, i64 %88, i64 %11, i64 %12, i64 %15)
  br label %after283
after283:
  br i1 (and i1 (icmp slt i64 2, %98), (icmp sle i64 %98, 4)), label %then361, label %after362
then361:
  call void @apart366(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %90, i64 %88, i64 %11, i64 %12, i64 %15)
  br label %after362
after362:
  br i1 (and i1 (icmp slt i64 4, %98), (icmp sle i64 %98, 6)), label %then470, label %after471
then470:
  call void @apart475(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %90, i64 %88, i64 %11, i64 %12, i64 %15)
  br label %after471
after471:
  %91 = add nsw i64 %90, 4
  br label %head251
after253:
  br i1 (icmp eq i64 %20, (add i64 %19, -1)), label %then732, label %after733
then732:
  %99 = call i64 @llvm.smin.i64(i64 (sub i64 2, %88), i64 6)
  br label %head738
head738:
  %100 = phi i64 [0, %then732], [%101, %after745]
  br i1 (icmp slt i64 %100, %99), label %body739, label %after740
body739:
  br label %head743
head743:
  %102 = phi i64 [0, %body739], [%103, %body744]
  br i1 (icmp slt i64 %102, 4), label %body744, label %after745
body744:
  %104 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %88, 64)), (mul i64 %100, 64)), %102
  %105 = sext i32 0 to i64
  %106 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %104, %105)), align 1
  store <4 x float> %106, ptr (getelementptr float, ptr %6, i64 (add i64 (add i64 (mul i64 (add i64 (mul i64 %15, 6), (add i64 %88, %100)), 64), %102), %105)), align 1
  %103 = add nsw i64 %102, 4
  br label %head743
after745:
  %101 = add nsw i64 %100, 1
  br label %head738
after740:
  br label %after733
after733:
  %89 = add nsw i64 %88, 6
  br label %head246
after248:
  %21 = add nsw i64 %20, 1
  br label %head47
after49:
  %16 = add nsw i64 %15, 1
  br label %head38
after40:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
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
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
define internal void @apart289(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  br label %head294
head294:
  %12 = phi i64 [0, %entry], [%13, %body295]
  %14 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%15, %body295]
  %16 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%17, %body295]
  br i1 (icmp slt i64 %12, %11), label %body295, label %after296
body295:
  %18 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %12, 4)), (sext i32 0 to i64)), 384)
  %19 = load <4 x float>, ptr %18, align 1
  %20 = mul i64 (call i64 @llvm.smin.i64(i64 %6, i64 1)), %7
  %21 = mul i64 (add i64 %10, %12), %8
  %22 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %20, %21)), align 1
  %23 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 1), i64 1)), %7), %21)), align 1
  %13 = add nsw i64 %12, 1
  %24 = shufflevector <4 x float> (insertelement <4 x float> poison, float %22, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %15 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %24, <4 x float> %19, <4 x float> %14)
  %25 = shufflevector <4 x float> (insertelement <4 x float> poison, float %23, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %17 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %25, <4 x float> %19, <4 x float> %16)
  br label %head294
after296:
  %26 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %26, label %then331, label %after332
then331:
  %27 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %28 = getelementptr float, ptr %2, i64 %27
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %28, align 1), %14), ptr %28, align 1
  %29 = getelementptr float, ptr %2, i64 (add i64 %27, 64)
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %29, align 1), %16), ptr %29, align 1
  br label %after332
after332:
  br i1 (xor i1 %26, -1), label %then349, label %after350
then349:
  %30 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %14, ptr (getelementptr float, ptr %2, i64 %30), align 1
  store <4 x float> %16, ptr (getelementptr float, ptr %2, i64 (add i64 %30, 64)), align 1
  br label %after350
after350:
  ret void
}
define internal void @apart366(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  br label %head371
head371:
  %12 = phi i64 [0, %entry], [%13, %body372]
  %14 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%15, %body372]
  %16 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%17, %body372]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body372]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body372]
  br i1 (icmp slt i64 %12, %11), label %body372, label %after373
body372:
  %22 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %12, 4)), (sext i32 0 to i64)), 384)
  %23 = load <4 x float>, ptr %22, align 1
  %24 = mul i64 (call i64 @llvm.smin.i64(i64 %6, i64 1)), %7
  %25 = mul i64 (add i64 %10, %12), %8
  %26 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %24, %25)), align 1
  %27 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 1), i64 1)), %7), %25)), align 1
  %28 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 2), i64 1)), %7), %25)), align 1
  %29 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 3), i64 1)), %7), %25)), align 1
  %13 = add nsw i64 %12, 1
  %30 = shufflevector <4 x float> (insertelement <4 x float> poison, float %26, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %15 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %30, <4 x float> %23, <4 x float> %14)
  ; ... 3 more of the last 2 lines: b07a62e4
  br label %head371
after373:
  %34 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %34, label %then428, label %after429
then428:
  %35 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %36 = getelementptr float, ptr %2, i64 %35
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %36, align 1), %14), ptr %36, align 1
  %37 = getelementptr float, ptr %2, i64 (add i64 %35, 64)
  ; ... 2 more of the last 2 lines: 12f2d470
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %39, align 1), %20), ptr %39, align 1
  br label %after429
after429:
  br i1 (xor i1 %34, -1), label %then454, label %after455
then454:
  %40 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %14, ptr (getelementptr float, ptr %2, i64 %40), align 1
  store <4 x float> %16, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 64)), align 1
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 128)), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 192)), align 1
  br label %after455
after455:
  ret void
}
define internal void @apart475(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  %12 = sub i64 %11, (urem i64 %11, 2)
  br label %head482
head482:
  %13 = phi i64 [0, %entry], [%14, %body483]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %body483]
  ; ... 5 more of the last 1 lines: a8daa6db
  br i1 (icmp slt i64 %13, %12), label %body483, label %after484
body483:
  %27 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %13, 4)), (sext i32 0 to i64)
  %28 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %27, 384)), align 1
  %29 = mul i64 (call i64 @llvm.smin.i64(i64 %6, i64 1)), %7
  %30 = add i64 %10, %13
  %31 = mul i64 %30, %8
  %32 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %29, %31)), align 1
  %33 = mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 1), i64 1)), %7
  ; ... 4 more of the last 2 lines: 2cad7894
  %42 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %41, %31)), align 1
  %43 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %27, 388)), align 1
  %44 = mul i64 (add i64 %30, 1), %8
  %45 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %29, %44)), align 1
  ; ... 5 more of the last 1 lines: 709e9820
  %14 = add nsw i64 %13, 2
  %51 = shufflevector <4 x float> (insertelement <4 x float> poison, float %32, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %52 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %51, <4 x float> %28, <4 x float> %15)
  ; ... 11 more of the last 2 lines: bf5a0a93
  br label %head482
after484:
  br label %head600
head600:
  %69 = phi i64 [%12, %after484], [%70, %body601]
  %71 = phi <4 x float> [%15, %after484], [%72, %body601]
  ; ... 5 more of the last 1 lines: 7159c6b2
  br i1 (icmp slt i64 %69, %11), label %body601, label %after602
body601:
  %83 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %69, 4)), (sext i32 0 to i64)), 384)
  %84 = load <4 x float>, ptr %83, align 1
  %85 = mul i64 (call i64 @llvm.smin.i64(i64 %6, i64 1)), %7
  %86 = mul i64 (add i64 %10, %69), %8
  %87 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %85, %86)), align 1
  %88 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %6, 1), i64 1)), %7), %86)), align 1
  ; ... 4 more of the last 1 lines: a863ebc5
  %70 = add nsw i64 %69, 1
  %93 = shufflevector <4 x float> (insertelement <4 x float> poison, float %87, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %72 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %93, <4 x float> %84, <4 x float> %71)
  ; ... 5 more of the last 2 lines: bf89db49
  br label %head600
after602:
  %99 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %99, label %then677, label %after678
then677:
  %100 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %101 = getelementptr float, ptr %2, i64 %100
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %101, align 1), %71), ptr %101, align 1
  %102 = getelementptr float, ptr %2, i64 (add i64 %100, 64)
  ; ... 4 more of the last 2 lines: 7037f0a7
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %106, align 1), %81), ptr %106, align 1
  br label %after678
after678:
  br i1 (xor i1 %99, -1), label %then711, label %after712
then711:
  %107 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %71, ptr (getelementptr float, ptr %2, i64 %107), align 1
  store <4 x float> %73, ptr (getelementptr float, ptr %2, i64 (add i64 %107, 64)), align 1
  ; ... 4 more of the last 1 lines: 292b5ed7
  br label %after712
after712:
  ret void
}
define void @add_parts_k1(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  br label %head19
head19:
  %8 = phi i64 [0, %entry], [%9, %after26]
  br i1 (icmp slt i64 %8, 2), label %body20, label %after21
body20:
  br label %head24
head24:
  %10 = phi i64 [0, %body20], [%11, %after31]
  br i1 (icmp slt i64 %10, 4), label %body25, label %after26
body25:
  br label %head29
head29:
  %12 = phi i64 [0, %body25], [%13, %body30]
  %14 = phi <4 x float> [splat (float 0x0000000000000000), %body25], [%15, %body30]
  br i1 (icmp slt i64 %12, 13), label %body30, label %after31
body30:
  %16 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 (add i64 (mul i64 %12, 6), %8), 64), %10), (sext i32 0 to i64))), align 1
  %13 = add nsw i64 %12, 1
  %15 = fadd <4 x float> %14, %16
  br label %head29
after31:
  store <4 x float> %14, ptr (getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 %8, 64), %10), (sext i32 0 to i64))), align 1
  %11 = add nsw i64 %10, 4
  br label %head24
after26:
  %9 = add nsw i64 %8, 1
  br label %head19
after21:
  br i1 (icmp slt i64 0, %5), label %then52, label %after53
then52:
  br label %head55
head55:
  %17 = phi i64 [0, %then52], [%18, %after62]
  br i1 (icmp slt i64 %17, 2), label %body56, label %after57
body56:
  br label %head60
head60:
  %19 = phi i64 [0, %body56], [%20, %body61]
  br i1 (icmp slt i64 %19, 4), label %body61, label %after62
body61:
  %21 = sext i32 0 to i64
  %22 = add i64 %19, %21
  %23 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %17, 64), %22)), align 1
  store <4 x float> (fadd <4 x float> %23, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 %17, %6), (add i64 %22, %21))), align 1
  %20 = add nsw i64 %19, 4
  br label %head60
after62:
  %18 = add nsw i64 %17, 1
  br label %head55
after57:
  br label %after53
after53:
  br i1 (icmp slt i64 %5, 1), label %then78, label %after79
then78:
  br label %head81
head81:
  %24 = phi i64 [0, %then78], [%25, %after88]
  br i1 (icmp slt i64 %24, 2), label %body82, label %after83
body82:
  br label %head86
head86:
  %26 = phi i64 [0, %body82], [%27, %body87]
  br i1 (icmp slt i64 %26, 4), label %body87, label %after88
body87:
  %28 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %24, 64), %26)), align 1
  store float (fadd float %28, 0x0000000000000000), ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 %24, %6), (mul i64 %26, %7))), align 1
  %27 = add nsw i64 %26, 1
  br label %head86
after88:
  %25 = add nsw i64 %24, 1
  br label %head81
after83:
  br label %after79
after79:
  ret void
}
