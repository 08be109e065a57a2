define void @panels_6x8_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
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
  ; ... 13 more of the last 1 lines: cb1981cd
  br label %head58
head58:
  %21 = phi i64 [0, %entry], [%22, %after65]
  br i1 (icmp slt i64 %21, 1), label %body59, label %after60
body59:
  br label %head63
head63:
  %23 = phi i64 [0, %body59], [%24, %after276]
  br i1 (icmp slt i64 %23, %7), label %body64, label %after65
body64:
  %25 = icmp slt i64 0, %8
  br i1 %25, label %then68, label %after69
then68:
  %26 = mul i64 (urem i64 %23, %10), %11
  %27 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %26), i64 %11)
  br label %head75
head75:
  %28 = phi i64 [0, %then68], [%29, %after91]
  br i1 (icmp slt i64 %28, %27), label %body76, label %after77
body76:
  %30 = add i64 %26, %28
  %31 = getelementptr float, ptr %3, i64 (mul i64 (add i64 %30, 6), %12)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %31, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: 9c05a37a
  br label %head89
head89:
  %32 = phi i64 [0, %body76], [%33, %body90]
  br i1 (icmp slt i64 %32, 8), label %body90, label %after91
body90:
  %34 = mul i64 %30, %12
  %35 = sext i32 0 to i64
  %36 = add i64 %32, %35
  %37 = add i64 %34, %36
  %38 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %36)), i64 4)), i64 0)) to i32
  %39 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %38, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %40 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %37), i32 %38)
  %41 = add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %32, %11)), (mul i64 %28, 8)), %35
  store <4 x float> %40, ptr (getelementptr float, ptr %4, i64 (add i64 %41, 384)), align 1
  %42 = add i64 %37, 4
  %43 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 (add i64 %36, 4))), i64 4)), i64 0)) to i32
  %44 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %43, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  store <4 x float> (call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %42), i32 %43)), ptr (getelementptr float, ptr %4, i64 (add i64 %41, 388)), align 1
  %33 = add nsw i64 %32, 8
  br label %head89
after91:
  %29 = add nsw i64 %28, 1
  br label %head75
after77:
  br label %after69
after69:
  %45 = icmp slt i64 0, %14
  %46 = xor i1 %25, -1
  br i1 (and i1 %45, %46), label %then130, label %after131
then130:
  br label %head135
head135:
  %47 = phi i64 [0, %then130], [%48, %after142]
  br i1 (icmp slt i64 %47, 8), label %body136, label %after137
body136:
  br label %head140
head140:
  %49 = phi i64 [0, %body136], [%50, %after151]
  br i1 (icmp slt i64 %49, 8), label %body141, label %after142
body141:
  %51 = mul i64 (urem i64 %23, %10), %11
  %52 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %51), i64 %11)
  br label %head149
head149:
  %53 = phi i64 [0, %body141], [%54, %body150]
  br i1 (icmp slt i64 %53, %52), label %body150, label %after151
body150:
  %55 = add i64 %47, %49
  %56 = mul i64 (call i64 @llvm.smin.i64(i64 %55, i64 7)), %15
  %57 = mul i64 (add i64 %51, %53), %12
  %58 = add i64 %56, %57
  %59 = sext i32 0 to i64
  %60 = add i64 %58, %59
  %61 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %52, i64 (add i64 %53, %59))), i64 4)), i64 0)) to i32
  %62 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %61, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %63 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %60), i32 %61)
  %64 = getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %55, 1), i64 7)), %15), %57), %59)
  %65 = call <4 x float> @load_first_v4f32(ptr %64, i32 %61)
  ; ... 2 more of the last 2 lines: 7ceb7a04
  %70 = shufflevector <4 x float> %65, <4 x float> %65, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %71 = shufflevector <4 x float> %63, <4 x float> %63, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %72 = shufflevector <4 x float> %69, <4 x float> %69, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %73 = shufflevector <4 x float> %67, <4 x float> %67, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %74 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %75 = icmp eq <4 x i32> (and <4 x i32> %74, splat (i32 1)), splat (i32 0)
  %76 = select <4 x i1> %75, <4 x float> %67, <4 x float> %72
  %77 = shufflevector <4 x float> %76, <4 x float> %76, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: 09b0ca7f
  %84 = add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %47, %11)), (mul i64 %53, 8)), (add i64 %49, %59)
  %85 = add i64 %84, 384
  %86 = icmp eq <4 x i32> (and <4 x i32> %74, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %86, <4 x float> %78, <4 x float> %77), ptr (getelementptr float, ptr %4, i64 %85), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %82, <4 x float> %81), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 392)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %79, <4 x float> %76), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 400)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %83, <4 x float> %80), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 408)), align 1
  %54 = add nsw i64 %53, 4
  br label %head149
after151:
  ; ... 2 more of the last 3 lines: a723f3e5
  br label %after131
after131:
  br i1 (and i1 (xor i1 %45, -1), %46), label %then232, label %after233
then232:
  br label %head236
head236:
  %87 = phi i64 [0, %then232], [%88, %after247]
  br i1 (icmp slt i64 %87, 8), label %body237, label %after238
body237:
  %89 = mul i64 (urem i64 %23, %10), %11
  %90 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %89), i64 %11)
  br label %head245
head245:
  %91 = phi i64 [0, %body237], [%92, %after252]
  br i1 (icmp slt i64 %91, %90), label %body246, label %after247
body246:
  br label %head250
head250:
  %93 = phi i64 [0, %body246], [%94, %body251]
  br i1 (icmp slt i64 %93, 8), label %body251, label %after252
body251:
  %95 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %87, %93), i64 7)), %15), (mul i64 (add i64 %89, %91), %12))), align 1
  store float %95, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %87, %11)), (mul i64 %91, 8)), %93), 384)), align 1
  %94 = add nsw i64 %93, 1
  br label %head250
after252:
  ; ... 2 more of the last 3 lines: 89976115
  br label %after233
after233:
  br label %head274
head274:
  %96 = phi i64 [0, %after233], [%97, %after1189]
  br i1 (icmp slt i64 %96, 6), label %body275, label %after276
body275:
  br label %head279
head279:
  %98 = phi i64 [0, %body275], [%99, %after841]
  br i1 (icmp slt i64 %98, 8), label %body280, label %after281
body280:
  %100 = mul i64 (urem i64 %23, %10), %11
  %101 = add i64 %100, (call i64 @llvm.smin.i64(i64 (sub i64 %9, %100), i64 %11))
  %102 = icmp eq i64 %101, %9
  %103 = select i1 %102, i64 8, i64 0
  br i1 (and i1 %25, (icmp slt i64 %103, 8)), label %then284, label %after285
then284:
  %104 = call i64 @llvm.smin.i64(i64 %11, i64 %11)
  br label %head296
head296:
  %105 = phi i64 [0, %then284], [%106, %body297]
  br i1 (icmp slt i64 %105, %104), label %body297, label %after298
body297:
  %107 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %103, %15), (mul i64 (add i64 (select i1 %102, i64 0, i64 %101), %105), %12))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %107, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: d67d1a46
  %106 = add nsw i64 %105, 1
  br label %head296
after298:
  br label %after285
after285:
  %108 = sub i64 8, %98
  br i1 (icmp sle i64 %108, 4), label %then313, label %after314
then313:
  call void @apart317(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after314
after314:
  %109 = icmp slt i64 4, %108
  %110 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br i1 (and i1 (and i1 %109, (icmp slt i64 0, %110)), (icmp sle i64 %110, 2)), label %then583, label %after584
then583:
  call void @apart592(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after584
after584:
  br i1 (and i1 (and i1 %109, (icmp slt i64 2, %110)), (icmp sle i64 %110, 4)), label %then689, label %after690
then689:
  call void @apart695(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after690
after690:
  br i1 (and i1 (and i1 %109, (icmp slt i64 4, %110)), (icmp sle i64 %110, 6)), label %then840, label %after841
then840:
  call void @apart846(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after841
after841:
  %99 = add nsw i64 %98, 8
  br label %head279
after281:
  br i1 (icmp eq i64 %23, (add i64 %7, -1)), label %then1188, label %after1189
then1188:
  br i1 (icmp slt i64 0, %18), label %then1192, label %after1193
then1192:
  %111 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head1197
head1197:
  %112 = phi i64 [0, %then1192], [%113, %after1204]
  br i1 (icmp slt i64 %112, %111), label %body1198, label %after1199
body1198:
  br label %head1202
head1202:
  %114 = phi i64 [0, %body1198], [%115, %body1203]
  br i1 (icmp slt i64 %114, 8), label %body1203, label %after1204
body1203:
  %116 = sext i32 0 to i64
  %117 = add i64 %114, %116
  %118 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %112, 64)), %117)
  %119 = load <4 x float>, ptr %118, align 1
  %120 = add i64 (mul i64 (add i64 %96, %112), %19), (add i64 %117, %116)
  store <4 x float> (fadd <4 x float> %119, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %120), align 1
  %115 = add nsw i64 %114, 4
  br label %head1202
after1204:
  %113 = add nsw i64 %112, 1
  br label %head1197
after1199:
  br label %after1193
after1193:
  br i1 (icmp slt i64 %18, 1), label %then1227, label %after1228
then1227:
  %121 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head1232
head1232:
  %122 = phi i64 [0, %then1227], [%123, %after1239]
  br i1 (icmp slt i64 %122, %121), label %body1233, label %after1234
body1233:
  br label %head1237
head1237:
  %124 = phi i64 [0, %body1233], [%125, %body1238]
  br i1 (icmp slt i64 %124, 8), label %body1238, label %after1239
body1238:
  %126 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %122, 64)), %124)
  %127 = load float, ptr %126, align 1
  store float (fadd float %127, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 (add i64 %96, %122), %19), (mul i64 %124, %20))), align 1
  %125 = add nsw i64 %124, 1
  br label %head1237
after1239:
  %123 = add nsw i64 %122, 1
  br label %head1232
after1234:
  br label %after1228
after1228:
  br label %after1189
after1189:
  %97 = add nsw i64 %96, 6
  br label %head274
after276:
  %24 = add nsw i64 %23, 1
  br label %head63
after65:
  %22 = add nsw i64 %21, 1
  br label %head58
after60:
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
define internal void @apart317(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  %16 = sub i64 %15, (urem i64 %15, 2)
  br label %head324
head324:
  %17 = phi i64 [0, %entry], [%18, %body325]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %body325]
  ; ... 5 more of the last 1 lines: aa32cff1
  br i1 (icmp slt i64 %17, %16), label %body325, label %after326
body325:
  %31 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %17, 8)), (sext i32 0 to i64)
  %32 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %31, 384)), align 1
  %33 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %34 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %33, i64 0))), %11
  %35 = add i64 %14, %17
  %36 = mul i64 %35, %12
  %37 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %34, %36)), align 1
  %38 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %33, i64 1))), %11
  ; ... 4 more of the last 2 lines: a1b6a01b
  %47 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %46, %36)), align 1
  %48 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %31, 392)), align 1
  %49 = mul i64 (add i64 %35, 1), %12
  %50 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %34, %49)), align 1
  ; ... 5 more of the last 1 lines: 7c1ae599
  %18 = add nsw i64 %17, 2
  %56 = shufflevector <4 x float> (insertelement <4 x float> poison, float %37, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %57 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %56, <4 x float> %32, <4 x float> %19)
  ; ... 11 more of the last 2 lines: ef7b53f3
  br label %head324
after326:
  br label %head446
head446:
  %74 = phi i64 [%16, %after326], [%75, %body447]
  %76 = phi <4 x float> [%19, %after326], [%77, %body447]
  ; ... 5 more of the last 1 lines: 09a1b7e5
  br i1 (icmp slt i64 %74, %15), label %body447, label %after448
body447:
  %88 = getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %74, 8)), (sext i32 0 to i64)), 384)
  %89 = load <4 x float>, ptr %88, align 1
  %90 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %91 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %90, i64 0))), %11
  %92 = mul i64 (add i64 %14, %74), %12
  %93 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %91, %92)), align 1
  %94 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %90, i64 1))), %11), %92)), align 1
  ; ... 4 more of the last 1 lines: a0801286
  %75 = add nsw i64 %74, 1
  %99 = shufflevector <4 x float> (insertelement <4 x float> poison, float %93, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %77 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %99, <4 x float> %89, <4 x float> %76)
  ; ... 5 more of the last 2 lines: 84edd1a1
  br label %head446
after448:
  %105 = icmp slt i64 0, %5
  br i1 %105, label %then527, label %after528
then527:
  %106 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %107 = getelementptr float, ptr %2, i64 %106
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %107, align 1), %76), ptr %107, align 1
  %108 = getelementptr float, ptr %2, i64 (add i64 %106, 64)
  ; ... 4 more of the last 2 lines: 41092b62
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %112, align 1), %86), ptr %112, align 1
  br label %after528
after528:
  br i1 (xor i1 %105, -1), label %then561, label %after562
then561:
  %113 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %76, ptr (getelementptr float, ptr %2, i64 %113), align 1
  store <4 x float> %78, ptr (getelementptr float, ptr %2, i64 (add i64 %113, 64)), align 1
  ; ... 4 more of the last 1 lines: 39b3fbee
  br label %after562
after562:
  ret void
}
define internal void @apart592(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  br label %head597
head597:
  %16 = phi i64 [0, %entry], [%17, %body598]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body598]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body598]
  %22 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%23, %body598]
  %24 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%25, %body598]
  br i1 (icmp slt i64 %16, %15), label %body598, label %after599
body598:
  %26 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %16, 8)), (sext i32 0 to i64)
  %27 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %26, 384)), align 1
  %28 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %26, 388)), align 1
  %29 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %30 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %29, i64 0))), %11
  %31 = mul i64 (add i64 %14, %16), %12
  %32 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %30, %31)), align 1
  %33 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %29, i64 1))), %11), %31)), align 1
  %17 = add nsw i64 %16, 1
  %34 = shufflevector <4 x float> (insertelement <4 x float> poison, float %32, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %19 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %27, <4 x float> %18)
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %28, <4 x float> %20)
  %35 = shufflevector <4 x float> (insertelement <4 x float> poison, float %33, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %23 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %35, <4 x float> %27, <4 x float> %22)
  %25 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %35, <4 x float> %28, <4 x float> %24)
  br label %head597
after599:
  %36 = icmp slt i64 0, %5
  br i1 %36, label %then645, label %after646
then645:
  %37 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %38 = getelementptr float, ptr %2, i64 %37
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %38, align 1), %18), ptr %38, align 1
  %39 = getelementptr float, ptr %2, i64 (add i64 %37, 4)
  ; ... 2 more of the last 2 lines: 64ee1c98
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %41, align 1), %24), ptr %41, align 1
  br label %after646
after646:
  br i1 (xor i1 %36, -1), label %then671, label %after672
then671:
  %42 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 %42), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %42, 4)), align 1
  store <4 x float> %22, ptr (getelementptr float, ptr %2, i64 (add i64 %42, 64)), align 1
  store <4 x float> %24, ptr (getelementptr float, ptr %2, i64 (add i64 %42, 68)), align 1
  br label %after672
after672:
  ret void
}
define internal void @apart695(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  br label %head700
head700:
  %16 = phi i64 [0, %entry], [%17, %body701]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body701]
  ; ... 7 more of the last 1 lines: 5171d8e9
  br i1 (icmp slt i64 %16, %15), label %body701, label %after702
body701:
  %34 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %16, 8)), (sext i32 0 to i64)
  %35 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %34, 384)), align 1
  %36 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %34, 388)), align 1
  %37 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %38 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %37, i64 0))), %11
  %39 = mul i64 (add i64 %14, %16), %12
  %40 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %38, %39)), align 1
  %41 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %37, i64 1))), %11), %39)), align 1
  %42 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %37, i64 2))), %11), %39)), align 1
  %43 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %37, i64 3))), %11), %39)), align 1
  %17 = add nsw i64 %16, 1
  %44 = shufflevector <4 x float> (insertelement <4 x float> poison, float %40, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %19 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %44, <4 x float> %35, <4 x float> %18)
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %44, <4 x float> %36, <4 x float> %20)
  ; ... 3 more of the last 3 lines: b0ab99e7
  br label %head700
after702:
  %48 = icmp slt i64 0, %5
  br i1 %48, label %then772, label %after773
then772:
  %49 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %50 = getelementptr float, ptr %2, i64 %49
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %50, align 1), %18), ptr %50, align 1
  %51 = getelementptr float, ptr %2, i64 (add i64 %49, 4)
  ; ... 6 more of the last 2 lines: b518df66
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %57, align 1), %32), ptr %57, align 1
  br label %after773
after773:
  br i1 (xor i1 %48, -1), label %then814, label %after815
then814:
  %58 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 %58), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %58, 4)), align 1
  ; ... 6 more of the last 1 lines: b32d048d
  br label %after815
after815:
  ret void
}
define internal void @apart846(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  %16 = sub i64 %15, (urem i64 %15, 2)
  br label %head853
head853:
  %17 = phi i64 [0, %entry], [%18, %body854]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %body854]
  ; ... 11 more of the last 1 lines: 434ac411
  br i1 (icmp slt i64 %17, %16), label %body854, label %after855
body854:
  %43 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %17, 8)), (sext i32 0 to i64)
  %44 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 384)), align 1
  %45 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 388)), align 1
  %46 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %47 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %46, i64 0))), %11
  %48 = add i64 %14, %17
  %49 = mul i64 %48, %12
  %50 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %47, %49)), align 1
  %51 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %46, i64 1))), %11
  ; ... 4 more of the last 2 lines: 276dd564
  %60 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %59, %49)), align 1
  %61 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 392)), align 1
  %62 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 396)), align 1
  %63 = mul i64 (add i64 %48, 1), %12
  %64 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %47, %63)), align 1
  ; ... 5 more of the last 1 lines: 6a5706d6
  %18 = add nsw i64 %17, 2
  %70 = shufflevector <4 x float> (insertelement <4 x float> poison, float %50, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %71 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %70, <4 x float> %44, <4 x float> %19)
  %72 = shufflevector <4 x float> (insertelement <4 x float> poison, float %64, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %20 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %72, <4 x float> %61, <4 x float> %71)
  %22 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %72, <4 x float> %62, <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %70, <4 x float> %45, <4 x float> %21)))
  ; ... 5 more of the last 5 lines: d660c29f
  br label %head853
after855:
  br label %head999
head999:
  %88 = phi i64 [%16, %after855], [%89, %body1000]
  %90 = phi <4 x float> [%19, %after855], [%91, %body1000]
  ; ... 11 more of the last 1 lines: 3f69c87e
  br i1 (icmp slt i64 %88, %15), label %body1000, label %after1001
body1000:
  %114 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %88, 8)), (sext i32 0 to i64)
  %115 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %114, 384)), align 1
  %116 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %114, 388)), align 1
  %117 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %10), i64 6)), -1
  %118 = mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %117, i64 0))), %11
  %119 = mul i64 (add i64 %14, %88), %12
  %120 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %118, %119)), align 1
  %121 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (add i64 %10, (call i64 @llvm.smin.i64(i64 %117, i64 1))), %11), %119)), align 1
  ; ... 4 more of the last 1 lines: b85b0ae0
  %89 = add nsw i64 %88, 1
  %126 = shufflevector <4 x float> (insertelement <4 x float> poison, float %120, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %91 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %126, <4 x float> %115, <4 x float> %90)
  %93 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %126, <4 x float> %116, <4 x float> %92)
  ; ... 5 more of the last 3 lines: e2643319
  br label %head999
after1001:
  %132 = icmp slt i64 0, %5
  br i1 %132, label %then1095, label %after1096
then1095:
  %133 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %134 = getelementptr float, ptr %2, i64 %133
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %134, align 1), %90), ptr %134, align 1
  %135 = getelementptr float, ptr %2, i64 (add i64 %133, 4)
  ; ... 10 more of the last 2 lines: 9cbfa1aa
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %145, align 1), %112), ptr %145, align 1
  br label %after1096
after1096:
  br i1 (xor i1 %132, -1), label %then1153, label %after1154
then1153:
  %146 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %90, ptr (getelementptr float, ptr %2, i64 %146), align 1
  store <4 x float> %92, ptr (getelementptr float, ptr %2, i64 (add i64 %146, 4)), align 1
  ; ... 10 more of the last 1 lines: 74105aff
  br label %after1154
after1154:
  ret void
}
