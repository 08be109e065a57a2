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
  %23 = phi i64 [0, %body59], [%24, %after277]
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
  %34 = add i64 (mul i64 %30, %12), %32
  %35 = sext i32 0 to i64
  %36 = add i64 %34, %35
  %37 = add i64 %32, %35
  %38 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %37)), i64 4)), i64 0)) to i32
  %39 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %38, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %40 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %36), i32 %38)
  %41 = add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %32, %11)), (mul i64 %28, 8)), %35
  store <4 x float> %40, ptr (getelementptr float, ptr %4, i64 (add i64 %41, 384)), align 1
  %42 = add i64 %36, 4
  %43 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 (add i64 %37, 4))), i64 4)), i64 0)) to i32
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
  br i1 (and i1 %45, %46), label %then131, label %after132
then131:
  br label %head136
head136:
  %47 = phi i64 [0, %then131], [%48, %after143]
  br i1 (icmp slt i64 %47, 8), label %body137, label %after138
body137:
  br label %head141
head141:
  %49 = phi i64 [0, %body137], [%50, %after152]
  br i1 (icmp slt i64 %49, 8), label %body142, label %after143
body142:
  %51 = mul i64 (urem i64 %23, %10), %11
  %52 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %51), i64 %11)
  br label %head150
head150:
  %53 = phi i64 [0, %body142], [%54, %body151]
  br i1 (icmp slt i64 %53, %52), label %body151, label %after152
body151:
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
  br label %head150
after152:
  ; ... 2 more of the last 3 lines: b52814f8
  br label %after132
after132:
  br i1 (and i1 (xor i1 %45, -1), %46), label %then233, label %after234
then233:
  br label %head237
head237:
  %87 = phi i64 [0, %then233], [%88, %after248]
  br i1 (icmp slt i64 %87, 8), label %body238, label %after239
body238:
  %89 = mul i64 (urem i64 %23, %10), %11
  %90 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %89), i64 %11)
  br label %head246
head246:
  %91 = phi i64 [0, %body238], [%92, %after253]
  br i1 (icmp slt i64 %91, %90), label %body247, label %after248
body247:
  br label %head251
head251:
  %93 = phi i64 [0, %body247], [%94, %body252]
  br i1 (icmp slt i64 %93, 8), label %body252, label %after253
body252:
  %95 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %87, %93), i64 7)), %15), (mul i64 (add i64 %89, %91), %12))), align 1
  store float %95, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %87, %11)), (mul i64 %91, 8)), %93), 384)), align 1
  %94 = add nsw i64 %93, 1
  br label %head251
after253:
  ; ... 2 more of the last 3 lines: c7531b6e
  br label %after234
after234:
  br label %head275
head275:
  %96 = phi i64 [0, %after234], [%97, %after898]
  br i1 (icmp slt i64 %96, 6), label %body276, label %after277
body276:
  br label %head280
head280:
  %98 = phi i64 [0, %body276], [%99, %after559]
  br i1 (icmp slt i64 %98, 8), label %body281, label %after282
body281:
  br i1 %25, label %then285, label %after286
then285:
  %100 = call i64 @llvm.smin.i64(i64 %11, i64 %11)
  br label %head288
head288:
  %101 = phi i64 [0, %then285], [%102, %body289]
  br i1 (icmp slt i64 %101, %100), label %body289, label %after290
body289:
  %103 = mul i64 (urem i64 %23, %10), %11
  %104 = add i64 %103, (call i64 @llvm.smin.i64(i64 (sub i64 %9, %103), i64 %11))
  %105 = icmp eq i64 %104, %9
  %106 = getelementptr float, ptr %3, i64 (add i64 (mul i64 (select i1 %105, i64 8, i64 0), %15), (mul i64 (add i64 (select i1 %105, i64 0, i64 %104), %101), %12))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %106, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: 71ef9f29
  %102 = add nsw i64 %101, 1
  br label %head288
after290:
  br label %after286
after286:
  %107 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br i1 (and i1 (icmp slt i64 0, %107), (icmp sle i64 %107, 2)), label %then312, label %after313
then312:
  call void @apart319(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after313
after313:
  br i1 (and i1 (icmp slt i64 2, %107), (icmp sle i64 %107, 4)), label %then412, label %after413
then412:
  call void @apart417(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after413
after413:
  br i1 (and i1 (icmp slt i64 4, %107), (icmp sle i64 %107, 6)), label %then558, label %after559
then558:
  call void @apart563(ptr %1, ptr %2, ptr %4, ptr %5, i64 %9, i64 %23, i64 %10, i64 %11, i64 %worker, i64 %13, i64 %98, i64 %96, i64 %16, i64 %17, i64 %7)
  br label %after559
after559:
  %99 = add nsw i64 %98, 8
  br label %head280
after282:
  br i1 (icmp eq i64 %23, (add i64 %7, -1)), label %then897, label %after898
then897:
  br i1 (icmp slt i64 0, %18), label %then901, label %after902
then901:
  %108 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head906
head906:
  %109 = phi i64 [0, %then901], [%110, %after913]
  br i1 (icmp slt i64 %109, %108), label %body907, label %after908
body907:
  br label %head911
head911:
  %111 = phi i64 [0, %body907], [%112, %body912]
  br i1 (icmp slt i64 %111, 8), label %body912, label %after913
body912:
  %113 = sext i32 0 to i64
  %114 = add i64 %111, %113
  %115 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %109, 64)), %114)
  %116 = load <4 x float>, ptr %115, align 1
  %117 = add i64 (mul i64 (add i64 %96, %109), %19), (add i64 %114, %113)
  store <4 x float> (fadd <4 x float> %116, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %117), align 1
  %112 = add nsw i64 %111, 4
  br label %head911
after913:
  %110 = add nsw i64 %109, 1
  br label %head906
after908:
  br label %after902
after902:
  br i1 (icmp slt i64 %18, 1), label %then936, label %after937
then936:
  %118 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head941
head941:
  %119 = phi i64 [0, %then936], [%120, %after948]
  br i1 (icmp slt i64 %119, %118), label %body942, label %after943
body942:
  br label %head946
head946:
  %121 = phi i64 [0, %body942], [%122, %body947]
  br i1 (icmp slt i64 %121, 8), label %body947, label %after948
body947:
  %123 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %119, 64)), %121)
  %124 = load float, ptr %123, align 1
  store float (fadd float %124, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 (add i64 %96, %119), %19), (mul i64 %121, %20))), align 1
  %122 = add nsw i64 %121, 1
  br label %head946
after948:
  %120 = add nsw i64 %119, 1
  br label %head941
after943:
  br label %after937
after937:
  br label %after898
after898:
  %97 = add nsw i64 %96, 6
  br label %head275
after277:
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
define internal void @apart319(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  br label %head324
head324:
  %16 = phi i64 [0, %entry], [%17, %body325]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body325]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body325]
  %22 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%23, %body325]
  %24 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%25, %body325]
  br i1 (icmp slt i64 %16, %15), label %body325, label %after326
body325:
  %26 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %16, 8)), (sext i32 0 to i64)
  %27 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %26, 384)), align 1
  %28 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %26, 388)), align 1
  %29 = mul i64 (call i64 @llvm.smin.i64(i64 %10, i64 5)), %11
  %30 = mul i64 (add i64 %14, %16), %12
  %31 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %29, %30)), align 1
  %32 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 1), i64 5)), %11), %30)), align 1
  %17 = add nsw i64 %16, 1
  %33 = shufflevector <4 x float> (insertelement <4 x float> poison, float %31, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %19 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %33, <4 x float> %27, <4 x float> %18)
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %33, <4 x float> %28, <4 x float> %20)
  %34 = shufflevector <4 x float> (insertelement <4 x float> poison, float %32, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %23 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %27, <4 x float> %22)
  %25 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %34, <4 x float> %28, <4 x float> %24)
  br label %head324
after326:
  %35 = icmp slt i64 0, %5
  br i1 %35, label %then368, label %after369
then368:
  %36 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %37 = getelementptr float, ptr %2, i64 %36
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %37, align 1), %18), ptr %37, align 1
  %38 = getelementptr float, ptr %2, i64 (add i64 %36, 4)
  ; ... 2 more of the last 2 lines: 2b505de6
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %40, align 1), %24), ptr %40, align 1
  br label %after369
after369:
  br i1 (xor i1 %35, -1), label %then394, label %after395
then394:
  %41 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 %41), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 4)), align 1
  store <4 x float> %22, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 64)), align 1
  store <4 x float> %24, ptr (getelementptr float, ptr %2, i64 (add i64 %41, 68)), align 1
  br label %after395
after395:
  ret void
}
define internal void @apart417(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  br label %head422
head422:
  %16 = phi i64 [0, %entry], [%17, %body423]
  %18 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%19, %body423]
  ; ... 7 more of the last 1 lines: 5e1822b8
  br i1 (icmp slt i64 %16, %15), label %body423, label %after424
body423:
  %34 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %16, 8)), (sext i32 0 to i64)
  %35 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %34, 384)), align 1
  %36 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %34, 388)), align 1
  %37 = mul i64 (call i64 @llvm.smin.i64(i64 %10, i64 5)), %11
  %38 = mul i64 (add i64 %14, %16), %12
  %39 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %37, %38)), align 1
  %40 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 1), i64 5)), %11), %38)), align 1
  %41 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 2), i64 5)), %11), %38)), align 1
  %42 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 3), i64 5)), %11), %38)), align 1
  %17 = add nsw i64 %16, 1
  %43 = shufflevector <4 x float> (insertelement <4 x float> poison, float %39, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %19 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %43, <4 x float> %35, <4 x float> %18)
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %43, <4 x float> %36, <4 x float> %20)
  ; ... 3 more of the last 3 lines: b1761b3f
  br label %head422
after424:
  %47 = icmp slt i64 0, %5
  br i1 %47, label %then490, label %after491
then490:
  %48 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %49 = getelementptr float, ptr %2, i64 %48
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %49, align 1), %18), ptr %49, align 1
  %50 = getelementptr float, ptr %2, i64 (add i64 %48, 4)
  ; ... 6 more of the last 2 lines: 82d82ac8
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %56, align 1), %32), ptr %56, align 1
  br label %after491
after491:
  br i1 (xor i1 %47, -1), label %then532, label %after533
then532:
  %57 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %18, ptr (getelementptr float, ptr %2, i64 %57), align 1
  store <4 x float> %20, ptr (getelementptr float, ptr %2, i64 (add i64 %57, 4)), align 1
  ; ... 6 more of the last 1 lines: ecbd68b9
  br label %after533
after533:
  ret void
}
define internal void @apart563(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %worker, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13) noinline nounwind {
entry:
  %14 = mul i64 (urem i64 %5, %6), %7
  %15 = call i64 @llvm.smin.i64(i64 (sub i64 %4, %14), i64 %7)
  %16 = sub i64 %15, (urem i64 %15, 2)
  br label %head570
head570:
  %17 = phi i64 [0, %entry], [%18, %body571]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %body571]
  ; ... 11 more of the last 1 lines: 8bacc0bf
  br i1 (icmp slt i64 %17, %16), label %body571, label %after572
body571:
  %43 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %17, 8)), (sext i32 0 to i64)
  %44 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 384)), align 1
  %45 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 388)), align 1
  %46 = mul i64 (call i64 @llvm.smin.i64(i64 %10, i64 5)), %11
  %47 = add i64 %14, %17
  %48 = mul i64 %47, %12
  %49 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %46, %48)), align 1
  %50 = mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 1), i64 5)), %11
  ; ... 4 more of the last 2 lines: b8990814
  %59 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %58, %48)), align 1
  %60 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 392)), align 1
  %61 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %43, 396)), align 1
  %62 = mul i64 (add i64 %47, 1), %12
  %63 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %46, %62)), align 1
  ; ... 5 more of the last 1 lines: a8d15440
  %18 = add nsw i64 %17, 2
  %69 = shufflevector <4 x float> (insertelement <4 x float> poison, float %49, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %70 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %69, <4 x float> %44, <4 x float> %19)
  %71 = shufflevector <4 x float> (insertelement <4 x float> poison, float %63, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %20 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %71, <4 x float> %60, <4 x float> %70)
  %22 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %71, <4 x float> %61, <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %69, <4 x float> %45, <4 x float> %21)))
  ; ... 5 more of the last 5 lines: a1ac2751
  br label %head570
after572:
  br label %head712
head712:
  %87 = phi i64 [%16, %after572], [%88, %body713]
  %89 = phi <4 x float> [%19, %after572], [%90, %body713]
  ; ... 11 more of the last 1 lines: a9352557
  br i1 (icmp slt i64 %87, %15), label %body713, label %after714
body713:
  %113 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (mul i64 %9, %7)), (mul i64 %87, 8)), (sext i32 0 to i64)
  %114 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %113, 384)), align 1
  %115 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %113, 388)), align 1
  %116 = mul i64 (call i64 @llvm.smin.i64(i64 %10, i64 5)), %11
  %117 = mul i64 (add i64 %14, %87), %12
  %118 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %116, %117)), align 1
  %119 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %10, 1), i64 5)), %11), %117)), align 1
  ; ... 4 more of the last 1 lines: c3352971
  %88 = add nsw i64 %87, 1
  %124 = shufflevector <4 x float> (insertelement <4 x float> poison, float %118, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %90 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %124, <4 x float> %114, <4 x float> %89)
  %92 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %124, <4 x float> %115, <4 x float> %91)
  ; ... 5 more of the last 3 lines: 5456c14d
  br label %head712
after714:
  %130 = icmp slt i64 0, %5
  br i1 %130, label %then804, label %after805
then804:
  %131 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  %132 = getelementptr float, ptr %2, i64 %131
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %132, align 1), %89), ptr %132, align 1
  %133 = getelementptr float, ptr %2, i64 (add i64 %131, 4)
  ; ... 10 more of the last 2 lines: 244bfe65
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %143, align 1), %111), ptr %143, align 1
  br label %after805
after805:
  br i1 (xor i1 %130, -1), label %then862, label %after863
then862:
  %144 = add i64 (add i64 (add i64 (mul i64 %worker, %8), (select i1 (icmp slt i64 1, %13), i64 (mul i64 %10, 64), i64 0)), %9), (sext i32 0 to i64)
  store <4 x float> %89, ptr (getelementptr float, ptr %2, i64 %144), align 1
  store <4 x float> %91, ptr (getelementptr float, ptr %2, i64 (add i64 %144, 4)), align 1
  ; ... 10 more of the last 1 lines: afb34699
  br label %after863
after863:
  ret void
}
