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
  %14 = select i1 (icmp slt i64 %13, 31), i64 (add i64 %13, 1), i64 32
  br label %head38
head38:
  %15 = phi i64 [%13, %entry], [%16, %after49]
  br i1 (icmp slt i64 %15, %14), label %body39, label %after40
body39:
  %17 = mul i64 %15, 53
  %18 = udiv i64 %17, 32
  %19 = udiv i64 (add i64 %17, 53), 32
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
  %89 = phi i64 [0, %after204], [%90, %after702]
  br i1 (icmp slt i64 %89, 2), label %body246, label %after247
body246:
  br label %head250
head250:
  %91 = phi i64 [0, %body246], [%92, %after462]
  br i1 (icmp slt i64 %91, 4), label %body251, label %after252
body251:
  %93 = mul i64 (urem i64 %20, 53), 756
  %94 = call i64 @llvm.smin.i64(i64 (sub i64 40000, %93), i64 756)
  %95 = add i64 %93, %94
  %96 = icmp eq i64 %95, 40000
  %97 = select i1 %96, i64 4, i64 0
  br i1 (and i1 %22, (icmp slt i64 %97, 4)), label %then255, label %after256
then255:
  br label %head266
head266:
  %98 = phi i64 [0, %then255], [%99, %body267]
  br i1 (icmp slt i64 %98, 756), label %body267, label %after268
body267:
  %100 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %97, %10), (mul i64 (add i64 (select i1 %96, i64 0, i64 %95), %98), %8))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %100, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: 16628cc9
  %99 = add nsw i64 %98, 1
  br label %head266
after268:
  br label %after256
after256:
  %101 = call i64 @llvm.smin.i64(i64 (sub i64 2, %89), i64 6)
  br i1 (and i1 (icmp slt i64 0, %101), (icmp sle i64 %101, 2)), label %then283, label %after284
then283:
  %102 = mul i64 %worker, 3408
  %103 = add i64 %102, (mul i64 %91, 756)
  %104 = sext i32 0 to i64
  %105 = add i64 %101, -1
  %106 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %105, i64 0))), %11
  %107 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %105, i64 1))), %11
  %108 = icmp slt i64 %18, %20
  %109 = add i64 (add i64 %102, (mul i64 %89, 64)), %91
  %110 = add i64 (add i64 %109, %104), 64
  call void @apart308(ptr %1, ptr %2, ptr %4, ptr %5, i64 %94, i64 %103, i64 %106, i64 %93, i64 %12, i64 %107, i1 %108, i64 %109, i1 (xor i1 %108, -1))
  br label %after284
after284:
  br i1 (and i1 (icmp slt i64 2, %101), (icmp sle i64 %101, 4)), label %then356, label %after357
then356:
  %111 = mul i64 %worker, 3408
  %112 = add i64 %111, (mul i64 %91, 756)
  %113 = sext i32 0 to i64
  %114 = add i64 %101, -1
  %115 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %114, i64 0))), %11
  %116 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %114, i64 1))), %11
  %117 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %114, i64 2))), %11
  %118 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %114, i64 3))), %11
  %119 = icmp slt i64 %18, %20
  %120 = add i64 (add i64 %111, (mul i64 %89, 64)), %91
  %121 = add i64 %120, %113
  %122 = add i64 %121, 64
  %123 = add i64 %121, 128
  %124 = add i64 %121, 192
  call void @apart387(ptr %1, ptr %2, ptr %4, ptr %5, i64 %94, i64 %112, i64 %115, i64 %93, i64 %12, i64 %116, i64 %117, i64 %118, i1 %119, i64 %120, i1 (xor i1 %119, -1))
  br label %after357
after357:
  br i1 (and i1 (icmp slt i64 4, %101), (icmp sle i64 %101, 6)), label %then461, label %after462
then461:
  %125 = sub i64 %94, (urem i64 %94, 2)
  %126 = mul i64 %worker, 3408
  %127 = add i64 %126, (mul i64 %91, 756)
  %128 = sext i32 0 to i64
  %129 = add i64 %101, -1
  %130 = mul i64 (add i64 %89, (call i64 @llvm.smin.i64(i64 %129, i64 0))), %11
  ; ... 5 more of the last 1 lines: 35105775
  %136 = icmp slt i64 %18, %20
  %137 = add i64 (add i64 %126, (mul i64 %89, 64)), %91
  %138 = add i64 %137, %128
  %139 = add i64 %138, 64
  ; ... 4 more of the last 1 lines: 2118c359
  %144 = xor i1 %136, -1
  call void @apart502(ptr %1, ptr %2, ptr %4, ptr %5, i64 %125, i64 %127, i64 %130, i64 %93, i64 %12, i64 %131, i64 %132, i64 %133, i64 %134, i64 %135, i64 %94, i1 %136, i64 %137, i1 %144)
  br label %after462
after462:
  %92 = add nsw i64 %91, 4
  br label %head250
after252:
  br i1 (icmp eq i64 %20, (add i64 %19, -1)), label %then701, label %after702
then701:
  %145 = call i64 @llvm.smin.i64(i64 (sub i64 2, %89), i64 6)
  br label %head707
head707:
  %146 = phi i64 [0, %then701], [%147, %after714]
  br i1 (icmp slt i64 %146, %145), label %body708, label %after709
body708:
  br label %head712
head712:
  %148 = phi i64 [0, %body708], [%149, %body713]
  br i1 (icmp slt i64 %148, 4), label %body713, label %after714
body713:
  %150 = add i64 (add i64 (add i64 (mul i64 %worker, 3408), (mul i64 %89, 64)), (mul i64 %146, 64)), %148
  %151 = sext i32 0 to i64
  %152 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %150, %151)), align 1
  store <4 x float> %152, ptr (getelementptr float, ptr %6, i64 (add i64 (add i64 (mul i64 (add i64 (mul i64 %15, 2), (add i64 %89, %146)), 4), %148), %151)), align 1
  %149 = add nsw i64 %148, 4
  br label %head712
after714:
  %147 = add nsw i64 %146, 1
  br label %head707
after709:
  br label %after702
after702:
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
define internal void @apart308(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i1 %10, i64 %11, i1 %12) noinline nounwind {
entry:
  br label %head309
head309:
  %13 = phi i64 [0, %entry], [%14, %body310]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %body310]
  %17 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%18, %body310]
  br i1 (icmp slt i64 %13, %4), label %body310, label %after311
body310:
  %19 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 %5, (mul i64 %13, 4)), (sext i32 0 to i64)), 384)), align 1
  %20 = mul i64 (add i64 %7, %13), %8
  %21 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %20)), align 1
  %22 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %9, %20)), align 1
  %14 = add nsw i64 %13, 1
  %23 = shufflevector <4 x float> (insertelement <4 x float> poison, float %21, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %16 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %23, <4 x float> %19, <4 x float> %15)
  %24 = shufflevector <4 x float> (insertelement <4 x float> poison, float %22, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %18 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %24, <4 x float> %19, <4 x float> %17)
  br label %head309
after311:
  br i1 %10, label %then338, label %after339
then338:
  %25 = add i64 %11, (sext i32 0 to i64)
  %26 = getelementptr float, ptr %2, i64 %25
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %26, align 1), %15), ptr %26, align 1
  %27 = getelementptr float, ptr %2, i64 (add i64 %25, 64)
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %27, align 1), %17), ptr %27, align 1
  br label %after339
after339:
  br i1 %12, label %then349, label %after350
then349:
  %28 = add i64 %11, (sext i32 0 to i64)
  store <4 x float> %15, ptr (getelementptr float, ptr %2, i64 %28), align 1
  store <4 x float> %17, ptr (getelementptr float, ptr %2, i64 (add i64 %28, 64)), align 1
  br label %after350
after350:
  ret void
}
define internal void @apart387(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i1 %12, i64 %13, i1 %14) noinline nounwind {
entry:
  br label %head388
head388:
  %15 = phi i64 [0, %entry], [%16, %body389]
  %17 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%18, %body389]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %body389]
  %21 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%22, %body389]
  %23 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%24, %body389]
  br i1 (icmp slt i64 %15, %4), label %body389, label %after390
body389:
  %25 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 %5, (mul i64 %15, 4)), (sext i32 0 to i64)), 384)), align 1
  %26 = mul i64 (add i64 %7, %15), %8
  %27 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %26)), align 1
  %28 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %9, %26)), align 1
  %29 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %10, %26)), align 1
  %30 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %11, %26)), align 1
  %16 = add nsw i64 %15, 1
  %31 = shufflevector <4 x float> (insertelement <4 x float> poison, float %27, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %18 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %31, <4 x float> %25, <4 x float> %17)
  ; ... 3 more of the last 2 lines: 6dd01199
  br label %head388
after390:
  br i1 %12, label %then431, label %after432
then431:
  %35 = add i64 %13, (sext i32 0 to i64)
  %36 = getelementptr float, ptr %2, i64 %35
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %36, align 1), %17), ptr %36, align 1
  %37 = getelementptr float, ptr %2, i64 (add i64 %35, 64)
  ; ... 2 more of the last 2 lines: cc68889b
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %39, align 1), %23), ptr %39, align 1
  br label %after432
after432:
  br i1 %14, label %then450, label %after451
then450:
  %40 = add i64 %13, (sext i32 0 to i64)
  store <4 x float> %17, ptr (getelementptr float, ptr %2, i64 %40), align 1
  store <4 x float> %19, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 64)), align 1
  store <4 x float> %21, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 128)), align 1
  store <4 x float> %23, ptr (getelementptr float, ptr %2, i64 (add i64 %40, 192)), align 1
  br label %after451
after451:
  ret void
}
define internal void @apart502(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13, i64 %14, i1 %15, i64 %16, i1 %17) noinline nounwind {
entry:
  br label %head503
head503:
  %18 = phi i64 [0, %entry], [%19, %body504]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body504]
  ; ... 5 more of the last 1 lines: ab5de98d
  br i1 (icmp slt i64 %18, %4), label %body504, label %after505
body504:
  %32 = add i64 (add i64 %5, (mul i64 %18, 4)), (sext i32 0 to i64)
  %33 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %32, 384)), align 1
  %34 = add i64 %7, %18
  %35 = mul i64 %34, %8
  %36 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %35)), align 1
  ; ... 5 more of the last 1 lines: 7cb83d6d
  %42 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %32, 388)), align 1
  %43 = mul i64 (add i64 %34, 1), %8
  %44 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %43)), align 1
  ; ... 5 more of the last 1 lines: 80855404
  %19 = add nsw i64 %18, 2
  %50 = shufflevector <4 x float> (insertelement <4 x float> poison, float %36, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %51 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %50, <4 x float> %33, <4 x float> %20)
  ; ... 11 more of the last 2 lines: f37c9374
  br label %head503
after505:
  br label %head601
head601:
  %68 = phi i64 [%4, %after505], [%69, %body602]
  %70 = phi <4 x float> [%20, %after505], [%71, %body602]
  ; ... 5 more of the last 1 lines: 6a9b97dc
  br i1 (icmp slt i64 %68, %14), label %body602, label %after603
body602:
  %82 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 %5, (mul i64 %68, 4)), (sext i32 0 to i64)), 384)), align 1
  %83 = mul i64 (add i64 %7, %68), %8
  %84 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %83)), align 1
  ; ... 5 more of the last 1 lines: d24ee312
  %69 = add nsw i64 %68, 1
  %90 = shufflevector <4 x float> (insertelement <4 x float> poison, float %84, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %71 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %90, <4 x float> %82, <4 x float> %70)
  ; ... 5 more of the last 2 lines: 2f89d9fe
  br label %head601
after603:
  br i1 %15, label %then658, label %after659
then658:
  %96 = add i64 %16, (sext i32 0 to i64)
  %97 = getelementptr float, ptr %2, i64 %96
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %97, align 1), %70), ptr %97, align 1
  %98 = getelementptr float, ptr %2, i64 (add i64 %96, 64)
  ; ... 4 more of the last 2 lines: 4332fbc3
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %102, align 1), %80), ptr %102, align 1
  br label %after659
after659:
  br i1 %17, label %then685, label %after686
then685:
  %103 = add i64 %16, (sext i32 0 to i64)
  store <4 x float> %70, ptr (getelementptr float, ptr %2, i64 %103), align 1
  store <4 x float> %72, ptr (getelementptr float, ptr %2, i64 (add i64 %103, 64)), align 1
  ; ... 4 more of the last 1 lines: 50a96bcb
  br label %after686
after686:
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
  br i1 (icmp slt i64 %13, 32), label %body35, label %after36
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
