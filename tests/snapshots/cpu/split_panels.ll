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
  %20 = phi i64 [%18, %body39], [%21, %after247]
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
  %31 = mul i64 %27, %8
  %32 = sext i32 0 to i64
  %33 = add i64 %29, %32
  %34 = add i64 %31, %33
  %35 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 %33)), i64 4)), i64 0)) to i32
  %36 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %35, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %37 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %34), i32 %35)
  store <4 x float> %37, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %29, 756)), (mul i64 %25, 4)), %32), 384)), align 1
  %30 = add nsw i64 %29, 4
  br label %head73
after75:
  %26 = add nsw i64 %25, 1
  br label %head59
after61:
  br label %after53
after53:
  %38 = icmp slt i64 0, %9
  %39 = xor i1 %22, -1
  br i1 (and i1 %38, %39), label %then101, label %after102
then101:
  br label %head106
head106:
  %40 = phi i64 [0, %then101], [%41, %after113]
  br i1 (icmp slt i64 %40, 4), label %body107, label %after108
body107:
  br label %head111
head111:
  %42 = phi i64 [0, %body107], [%43, %after122]
  br i1 (icmp slt i64 %42, 4), label %body112, label %after113
body112:
  %44 = mul i64 (urem i64 %20, 53), 756
  %45 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %44), i64 756)
  br label %head120
head120:
  %46 = phi i64 [0, %body112], [%47, %body121]
  br i1 (icmp slt i64 %46, %45), label %body121, label %after122
body121:
  %48 = add i64 %40, %42
  %49 = mul i64 (call i64 @llvm.smin.i64(i64 %48, i64 3)), %10
  %50 = mul i64 (add i64 %44, %46), %8
  %51 = add i64 %49, %50
  %52 = sext i32 0 to i64
  %53 = add i64 %51, %52
  %54 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %45, i64 (add i64 %46, %52))), i64 4)), i64 0)) to i32
  %55 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %54, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %56 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %53), i32 %54)
  %57 = getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %48, 1), i64 3)), %10), %50), %52)
  %58 = call <4 x float> @load_first_v4f32(ptr %57, i32 %54)
  ; ... 2 more of the last 2 lines: 8840b01d
  %63 = shufflevector <4 x float> %58, <4 x float> %58, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %64 = shufflevector <4 x float> %56, <4 x float> %56, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %65 = shufflevector <4 x float> %62, <4 x float> %62, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %66 = shufflevector <4 x float> %60, <4 x float> %60, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %67 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %68 = icmp eq <4 x i32> (and <4 x i32> %67, splat (i32 1)), splat (i32 0)
  %69 = select <4 x i1> %68, <4 x float> %60, <4 x float> %65
  %70 = shufflevector <4 x float> %69, <4 x float> %69, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: 35681acc
  %77 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %40, 756)), (mul i64 %46, 4)), (add i64 %42, %52)
  %78 = add i64 %77, 384
  %79 = icmp eq <4 x i32> (and <4 x i32> %67, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %79, <4 x float> %71, <4 x float> %70), ptr (getelementptr float, ptr %4, i64 %78), align 1
  store <4 x float> (select <4 x i1> %79, <4 x float> %75, <4 x float> %74), ptr (getelementptr float, ptr %4, i64 (add i64 %77, 388)), align 1
  store <4 x float> (select <4 x i1> %79, <4 x float> %72, <4 x float> %69), ptr (getelementptr float, ptr %4, i64 (add i64 %77, 392)), align 1
  store <4 x float> (select <4 x i1> %79, <4 x float> %76, <4 x float> %73), ptr (getelementptr float, ptr %4, i64 (add i64 %77, 396)), align 1
  %47 = add nsw i64 %46, 4
  br label %head120
after122:
  ; ... 2 more of the last 3 lines: 8e724f34
  br label %after102
after102:
  br i1 (and i1 (xor i1 %38, -1), %39), label %then203, label %after204
then203:
  br label %head207
head207:
  %80 = phi i64 [0, %then203], [%81, %after218]
  br i1 (icmp slt i64 %80, 4), label %body208, label %after209
body208:
  %82 = mul i64 (urem i64 %20, 53), 756
  %83 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %82), i64 756)
  br label %head216
head216:
  %84 = phi i64 [0, %body208], [%85, %after223]
  br i1 (icmp slt i64 %84, %83), label %body217, label %after218
body217:
  br label %head221
head221:
  %86 = phi i64 [0, %body217], [%87, %body222]
  br i1 (icmp slt i64 %86, 4), label %body222, label %after223
body222:
  %88 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %80, %86), i64 3)), %10), (mul i64 (add i64 %82, %84), %8))), align 1
  store float %88, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %80, 756)), (mul i64 %84, 4)), %86), 384)), align 1
  %87 = add nsw i64 %86, 1
  br label %head221
after223:
  ; ... 2 more of the last 3 lines: 173a9ae3
  br label %after204
after204:
  br label %head245
head245:
  %89 = phi i64 [0, %after204], [%90, %after750]
  br i1 (icmp slt i64 %89, 2), label %body246, label %after247
body246:
  br label %head250
head250:
  %91 = phi i64 [0, %body246], [%92, %after480]
  br i1 (icmp slt i64 %91, 4), label %body251, label %after252
body251:
  %93 = mul i64 (urem i64 %20, 53), 756
  %94 = add i64 %93, (call i64 @llvm.smin.i64(i64 (sub i64 40000, %93), i64 756))
  %95 = icmp eq i64 %94, 40000
  %96 = select i1 %95, i64 4, i64 0
  br i1 (and i1 %22, (icmp slt i64 %96, 4)), label %then255, label %after256
then255:
  br label %head266
head266:
  %97 = phi i64 [0, %then255], [%98, %body267]
  br i1 (icmp slt i64 %97, 756), label %body267, label %after268
body267:
  %99 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %96, %10), (mul i64 (add i64 (select i1 %95, i64 0, i64 %94), %97), %8))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %99, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: b104e343
  %98 = add nsw i64 %97, 1
  br label %head266
after268:
  br label %after256
after256:
  %100 = call i64 @llvm.smin.i64(i64 (sub i64 2, %89), i64 6)
  br i1 (and i1 (icmp slt i64 0, %100), (icmp sle i64 %100, 2)), label %then283, label %after284
then283:
  call void @apart290(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %91, i64 %89, i64 %11, i64 %12, i64 %15)
  br label %after284
after284:
  br i1 (and i1 (icmp slt i64 2, %100), (icmp sle i64 %100, 4)), label %then366, label %after367
then366:
  call void @apart371(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %91, i64 %89, i64 %11, i64 %12, i64 %15)
  br label %after367
after367:
  br i1 (and i1 (icmp slt i64 4, %100), (icmp sle i64 %100, 6)), label %then479, label %after480
then479:
  call void @apart484(ptr %1, ptr %2, ptr %4, ptr %5, i64 %20, i64 %worker, i64 %91, i64 %89, i64 %11, i64 %12, i64 %15)
  br label %after480
after480:
  %92 = add nsw i64 %91, 4
  br label %head250
after252:
  br i1 (icmp eq i64 %20, (add i64 %19, -1)), label %then749, label %after750
then749:
  %101 = call i64 @llvm.smin.i64(i64 (sub i64 2, %89), i64 6)
  br label %head755
head755:
  %102 = phi i64 [0, %then749], [%103, %after762]
  br i1 (icmp slt i64 %102, %101), label %body756, label %after757
body756:
  br label %head760
head760:
  %104 = phi i64 [0, %body756], [%105, %body761]
  br i1 (icmp slt i64 %104, 4), label %body761, label %after762
body761:
  %106 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %89, 64)), (mul i64 %102, 64)), %104
  %107 = sext i32 0 to i64
  %108 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %106, %107)), align 1
  store <4 x float> %108, ptr (getelementptr float, ptr %6, i64 (add i64 (add i64 (mul i64 (add i64 (mul i64 %15, 2), (add i64 %89, %102)), 4), %104), %107)), align 1
  %105 = add nsw i64 %104, 4
  br label %head760
after762:
  %103 = add nsw i64 %102, 1
  br label %head755
after757:
  br label %after750
after750:
  %90 = add nsw i64 %89, 6
  br label %head245
after247:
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
define internal void @apart290(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  br label %head295
head295:
  %12 = phi i64 [0, %entry], [%13, %body296]
  %14 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%15, %body296]
  %16 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%17, %body296]
  br i1 (icmp slt i64 %12, %11), label %body296, label %after297
body296:
  %18 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %12, 4)), (sext i32 0 to i64)), 384)
  %19 = load <4 x float>, ptr %18, align 1
  %20 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 2, %6), i64 6)), -1
  %21 = mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %20, i64 0))), %7
  %22 = mul i64 (add i64 %10, %12), %8
  %23 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %21, %22)), align 1
  %24 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %20, i64 1))), %7), %22)), align 1
  %13 = add nsw i64 %12, 1
  %25 = shufflevector <4 x float> (insertelement <4 x float> poison, float %23, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %15 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %25, <4 x float> %19, <4 x float> %14)
  %26 = shufflevector <4 x float> (insertelement <4 x float> poison, float %24, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %17 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %26, <4 x float> %19, <4 x float> %16)
  br label %head295
after297:
  %27 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %27, label %then336, label %after337
then336:
  %28 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %29 = getelementptr float, ptr %2, i64 %28
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %29, align 1), %14), ptr %29, align 1
  %30 = getelementptr float, ptr %2, i64 (add i64 %28, 64)
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %30, align 1), %16), ptr %30, align 1
  br label %after337
after337:
  br i1 (xor i1 %27, -1), label %then354, label %after355
then354:
  %31 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %14, ptr (getelementptr float, ptr %2, i64 %31), align 1
  store <4 x float> %16, ptr (getelementptr float, ptr %2, i64 (add i64 %31, 64)), align 1
  br label %after355
after355:
  ret void
}
define internal void @apart371(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  br label %head376
head376:
  %12 = phi i64 [0, %entry], [%13, %body377]
  %14 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%15, %body377]
  %16 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%17, %body377]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body377]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body377]
  br i1 (icmp slt i64 %12, %11), label %body377, label %after378
body377:
  %22 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %12, 4)), (sext i32 0 to i64)), 384)
  %23 = load <4 x float>, ptr %22, align 1
  %24 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 2, %6), i64 6)), -1
  %25 = mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %24, i64 0))), %7
  %26 = mul i64 (add i64 %10, %12), %8
  %27 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %25, %26)), align 1
  %28 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %24, i64 1))), %7), %26)), align 1
  %29 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %24, i64 2))), %7), %26)), align 1
  %30 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %24, i64 3))), %7), %26)), align 1
  %13 = add nsw i64 %12, 1
  %31 = shufflevector <4 x float> (insertelement <4 x float> poison, float %27, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %15 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %31, <4 x float> %23, <4 x float> %14)
  ; ... 3 more of the last 2 lines: 1b2748bc
  br label %head376
after378:
  %35 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %35, label %then437, label %after438
then437:
  %36 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %37 = getelementptr float, ptr %2, i64 %36
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %37, align 1), %14), ptr %37, align 1
  %38 = getelementptr float, ptr %2, i64 (add i64 %36, 64)
  ; ... 2 more of the last 2 lines: afd54fb4
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %40, align 1), %20), ptr %40, align 1
  br label %after438
after438:
  br i1 (xor i1 %35, -1), label %then463, label %after464
then463:
  %41 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %14, ptr (getelementptr float, ptr %2, i64 %41), align 1
  store <4 x float> %16, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 64)), align 1
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 128)), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 192)), align 1
  br label %after464
after464:
  ret void
}
define internal void @apart484(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %worker, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9) noinline nounwind {
entry:
  %10 = mul i64 (urem i64 %4, 53), 756
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %10), i64 756)
  %12 = sub i64 %11, (urem i64 %11, 2)
  br label %head491
head491:
  %13 = phi i64 [0, %entry], [%14, %body492]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %body492]
  ; ... 5 more of the last 1 lines: 15eef7ae
  br i1 (icmp slt i64 %13, %12), label %body492, label %after493
body492:
  %27 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %13, 4)), (sext i32 0 to i64)
  %28 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %27, 384)), align 1
  %29 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 2, %6), i64 6)), -1
  %30 = mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %29, i64 0))), %7
  %31 = add i64 %10, %13
  %32 = mul i64 %31, %8
  %33 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %30, %32)), align 1
  %34 = mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %29, i64 1))), %7
  ; ... 4 more of the last 2 lines: be15eec3
  %43 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %42, %32)), align 1
  %44 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %27, 388)), align 1
  %45 = mul i64 (add i64 %31, 1), %8
  %46 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %30, %45)), align 1
  ; ... 5 more of the last 1 lines: 19e8326e
  %14 = add nsw i64 %13, 2
  %52 = shufflevector <4 x float> (insertelement <4 x float> poison, float %33, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %53 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %52, <4 x float> %28, <4 x float> %15)
  ; ... 11 more of the last 2 lines: 4727cf75
  br label %head491
after493:
  br label %head613
head613:
  %70 = phi i64 [%12, %after493], [%71, %body614]
  %72 = phi <4 x float> [%15, %after493], [%73, %body614]
  ; ... 5 more of the last 1 lines: ca92d7e6
  br i1 (icmp slt i64 %70, %11), label %body614, label %after615
body614:
  %84 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %5, 756)), (mul i64 %70, 4)), (sext i32 0 to i64)), 384)
  %85 = load <4 x float>, ptr %84, align 1
  %86 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 2, %6), i64 6)), -1
  %87 = mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %86, i64 0))), %7
  %88 = mul i64 (add i64 %10, %70), %8
  %89 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %87, %88)), align 1
  %90 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %6, (call i64 @llvm.smin.i64(i64 %86, i64 1))), %7), %88)), align 1
  ; ... 4 more of the last 1 lines: 6a04685f
  %71 = add nsw i64 %70, 1
  %95 = shufflevector <4 x float> (insertelement <4 x float> poison, float %89, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %73 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %95, <4 x float> %85, <4 x float> %72)
  ; ... 5 more of the last 2 lines: 2e37f4ce
  br label %head613
after615:
  %101 = icmp slt i64 (udiv i64 (mul i64 %9, 53), 13), %4
  br i1 %101, label %then694, label %after695
then694:
  %102 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  %103 = getelementptr float, ptr %2, i64 %102
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %103, align 1), %72), ptr %103, align 1
  %104 = getelementptr float, ptr %2, i64 (add i64 %102, 64)
  ; ... 4 more of the last 2 lines: 2c3e96ae
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %108, align 1), %82), ptr %108, align 1
  br label %after695
after695:
  br i1 (xor i1 %101, -1), label %then728, label %after729
then728:
  %109 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %6, 64)), %5), (sext i32 0 to i64)
  store <4 x float> %72, ptr (getelementptr float, ptr %2, i64 %109), align 1
  store <4 x float> %74, ptr (getelementptr float, ptr %2, i64 (add i64 %109, 64)), align 1
  ; ... 4 more of the last 1 lines: 0b070bf1
  br label %after729
after729:
  ret void
}
define void @add_parts_k1(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [256 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  br label %head20
head20:
  %9 = phi i64 [0, %entry], [%10, %after86]
  br i1 (icmp slt i64 %9, 2), label %body21, label %after22
body21:
  br label %head25
head25:
  %11 = phi i64 [0, %body21], [%12, %body26]
  br i1 (icmp slt i64 %11, 4), label %body26, label %after27
body26:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 %11, (sext i32 0 to i64))), align 1
  %12 = add nsw i64 %11, 4
  br label %head25
after27:
  br label %head34
head34:
  %13 = phi i64 [0, %after27], [%14, %after41]
  br i1 (icmp slt i64 %13, 13), label %body35, label %after36
body35:
  br label %head39
head39:
  %15 = phi i64 [0, %body35], [%16, %body40]
  br i1 (icmp slt i64 %15, 4), label %body40, label %after41
body40:
  %17 = add i64 (mul i64 (add i64 (mul i64 %13, 2), %9), 4), %15
  %18 = sext i32 0 to i64
  %19 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %17, %18)), align 1
  %20 = getelementptr float, ptr %3, i64 (add i64 %15, %18)
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %20, align 1), %19), ptr %20, align 1
  %16 = add nsw i64 %15, 4
  br label %head39
after41:
  %14 = add nsw i64 %13, 1
  br label %head34
after36:
  br i1 (icmp slt i64 0, %6), label %then58, label %after59
then58:
  br label %head61
head61:
  %21 = phi i64 [0, %then58], [%22, %after68]
  br i1 (icmp slt i64 %21, 1), label %body62, label %after63
body62:
  br label %head66
head66:
  %23 = phi i64 [0, %body62], [%24, %body67]
  br i1 (icmp slt i64 %23, 4), label %body67, label %after68
body67:
  %25 = sext i32 0 to i64
  %26 = add i64 %23, %25
  %27 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %21, 256), %26)), align 1
  store <4 x float> (fadd <4 x float> %27, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %9, %21), %7), (add i64 %26, %25))), align 1
  %24 = add nsw i64 %23, 4
  br label %head66
after68:
  %22 = add nsw i64 %21, 1
  br label %head61
after63:
  br label %after59
after59:
  br i1 (icmp slt i64 %6, 1), label %then85, label %after86
then85:
  br label %head88
head88:
  %28 = phi i64 [0, %then85], [%29, %after95]
  br i1 (icmp slt i64 %28, 1), label %body89, label %after90
body89:
  br label %head93
head93:
  %30 = phi i64 [0, %body89], [%31, %body94]
  br i1 (icmp slt i64 %30, 4), label %body94, label %after95
body94:
  %32 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %28, 256), %30)), align 1
  store float (fadd float %32, 0x0000000000000000), ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %9, %28), %7), (mul i64 %30, %8))), align 1
  %31 = add nsw i64 %30, 1
  br label %head93
after95:
  %29 = add nsw i64 %28, 1
  br label %head88
after90:
  br label %after86
after86:
  %10 = add nsw i64 %9, 1
  br label %head20
after22:
  ret void
}
