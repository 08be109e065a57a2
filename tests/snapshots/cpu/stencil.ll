define void @stencil_x1_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 8 more of the last 1 lines: 5236a065
  %15 = sext i32 %0 to i64
  %16 = udiv i64 %15, %6
  %17 = mul i64 %16, %7
  %18 = select i1 (icmp slt i64 %16, %8), i64 (add i64 %17, %7), i64 2
  br label %head46
head46:
  %19 = phi i64 [%17, %entry], [%20, %after123]
  br i1 (icmp slt i64 %19, %18), label %body47, label %after48
body47:
  %21 = urem i64 %15, %6
  %22 = mul i64 %21, 952
  %23 = select i1 (icmp slt i64 %21, %9), i64 (add i64 %22, 952), i64 %10
  %24 = sub i64 %23, (urem i64 (sub i64 %23, %22), 8)
  br label %head59
head59:
  %25 = phi i64 [%22, %body47], [%26, %body60]
  br i1 (icmp slt i64 %25, %24), label %body60, label %after61
body60:
  %27 = mul i64 %19, %11
  %28 = add i64 %25, (sext i32 0 to i64)
  %29 = mul i64 %28, 2
  %30 = add i64 %27, %29
  %31 = add i64 %30, -1
  %32 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 (add i64 %29, -1), i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %33 = add <8 x i64> %32, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>
  %34 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 %12, i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %35 = icmp ult <8 x i64> %33, %34
  %36 = shufflevector <8 x i1> %35, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %37 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %31), i32 1, <16 x i1> %36, <16 x float> zeroinitializer)
  %38 = shufflevector <16 x float> %37, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %39 = mul i64 %19, %13
  %40 = load float, ptr (getelementptr float, ptr %4, i64 %39), align 1
  %41 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 %29, i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %42 = icmp ult <8 x i64> (add <8 x i64> %41, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>), %34
  %43 = shufflevector <8 x i1> %42, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %44 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %30), i32 1, <16 x i1> %43, <16 x float> zeroinitializer)
  %45 = shufflevector <16 x float> %44, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %46 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %39, 1)), align 1
  %47 = add i64 %30, 1
  %48 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 (add i64 %29, 1), i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %49 = icmp ult <8 x i64> (add <8 x i64> %48, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>), %34
  %50 = shufflevector <8 x i1> %49, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %51 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %47), i32 1, <16 x i1> %50, <16 x float> zeroinitializer)
  %52 = shufflevector <16 x float> %51, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %53 = load float, ptr (getelementptr float, ptr %4, i64 (add i64 %39, 2)), align 1
  %54 = add i64 (mul i64 %19, %14), %28
  %55 = shufflevector <8 x float> (insertelement <8 x float> poison, float %40, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %56 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %38, <8 x float> %55, <8 x float> splat (float 0x0000000000000000))
  %57 = shufflevector <8 x float> (insertelement <8 x float> poison, float %46, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %58 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %45, <8 x float> %57, <8 x float> %56)
  %59 = shufflevector <8 x float> (insertelement <8 x float> poison, float %53, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %60 = fadd <8 x float> (call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %52, <8 x float> %59, <8 x float> %58)), splat (float 0x0000000000000000)
  store <8 x float> %60, ptr (getelementptr float, ptr %5, i64 %54), align 1
  %26 = add nsw i64 %25, 8
  br label %head59
after61:
  br i1 (icmp slt i64 %24, %23), label %then122, label %after123
then122:
  %61 = mul i64 %19, %11
  %62 = add i64 %24, (sext i32 0 to i64)
  %63 = mul i64 %62, 2
  %64 = add i64 %61, %63
  %65 = add i64 %64, -1
  %66 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %23, i64 %62)), i64 8)), i64 0)) to i32
  %67 = shufflevector <8 x i32> (insertelement <8 x i32> poison, i32 %66, i32 0), <8 x i32> poison, <8 x i32> zeroinitializer
  %68 = icmp slt <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, %67
  %69 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 (add i64 %63, -1), i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %70 = add <8 x i64> %69, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>
  %71 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 %12, i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %72 = and <8 x i1> %68, (icmp ult <8 x i64> %70, %71)
  %73 = shufflevector <8 x i1> %72, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %74 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %65), i32 1, <16 x i1> %73, <16 x float> zeroinitializer)
  %75 = shufflevector <16 x float> %74, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %76 = mul i64 %19, %13
  %77 = getelementptr float, ptr %4, i64 %76
  %78 = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %68)
  %79 = load float, ptr (select i1 %78, ptr %77, ptr %1), align 1
  %80 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 %63, i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %81 = and <8 x i1> %68, (icmp ult <8 x i64> (add <8 x i64> %80, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>), %71)
  %82 = shufflevector <8 x i1> %81, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %83 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %64), i32 1, <16 x i1> %82, <16 x float> zeroinitializer)
  %84 = shufflevector <16 x float> %83, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %85 = load float, ptr (select i1 %78, ptr (getelementptr float, ptr %4, i64 (add i64 %76, 1)), ptr %1), align 1
  %86 = add i64 %64, 1
  %87 = shufflevector <8 x i64> (insertelement <8 x i64> poison, i64 (add i64 %63, 1), i32 0), <8 x i64> poison, <8 x i32> zeroinitializer
  %88 = and <8 x i1> %68, (icmp ult <8 x i64> (add <8 x i64> %87, <i64 0, i64 2, i64 4, i64 6, i64 8, i64 10, i64 12, i64 14>), %71)
  %89 = shufflevector <8 x i1> %88, <8 x i1> zeroinitializer, <16 x i32> <i32 0, i32 8, i32 1, i32 8, i32 2, i32 8, i32 3, i32 8, i32 4, i32 8, i32 5, i32 8, i32 6, i32 8, i32 7, i32 8>
  %90 = call <16 x float> @llvm.masked.load.v16f32.p0(ptr (getelementptr float, ptr %3, i64 %86), i32 1, <16 x i1> %89, <16 x float> zeroinitializer)
  %91 = shufflevector <16 x float> %90, <16 x float> poison, <8 x i32> <i32 0, i32 2, i32 4, i32 6, i32 8, i32 10, i32 12, i32 14>
  %92 = load float, ptr (select i1 %78, ptr (getelementptr float, ptr %4, i64 (add i64 %76, 2)), ptr %1), align 1
  %93 = add i64 (mul i64 %19, %14), %62
  %94 = shufflevector <8 x float> (insertelement <8 x float> poison, float %79, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %95 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %75, <8 x float> %94, <8 x float> splat (float 0x0000000000000000))
  %96 = shufflevector <8 x float> (insertelement <8 x float> poison, float %85, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %97 = call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %84, <8 x float> %96, <8 x float> %95)
  %98 = shufflevector <8 x float> (insertelement <8 x float> poison, float %92, i32 0), <8 x float> poison, <8 x i32> zeroinitializer
  %99 = fadd <8 x float> (call <8 x float> @llvm.fmuladd.v8f32(<8 x float> %91, <8 x float> %98, <8 x float> %97)), splat (float 0x0000000000000000)
  call void @store_first_v8f32(<8 x float> %99, ptr (getelementptr float, ptr %5, i64 %93), i32 %66)
  br label %after123
after123:
  %20 = add nsw i64 %19, 1
  br label %head46
after48:
  ret void
}
declare <16 x float> @llvm.masked.load.v16f32.p0(ptr, i32, <16 x i1>, <16 x float>)
declare <8 x float> @llvm.fmuladd.v8f32(<8 x float>, <8 x float>, <8 x float>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i1 @llvm.vector.reduce.or.v8i1(<8 x i1>)
define internal void @store_first_v8f32(<8 x float> %all, ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 8
  br i1 %is_whole, label %whole, label %part
whole:
  store <8 x float> %all, ptr %place, align 1
  ret void
part:
  %low4 = shufflevector <8 x float> %all, <8 x float> %all, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %bit4 = and i32 %count, 4
  %has4 = icmp ne i32 %bit4, 0
  br i1 %has4, label %with4, label %after4
with4:
  %start4 = and i32 %count, -8
  %at4 = getelementptr float, ptr %place, i32 %start4
  store <4 x float> %low4, ptr %at4, align 1
  %high4 = shufflevector <8 x float> %all, <8 x float> %all, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  br label %after4
after4:
  %rest4 = phi <4 x float> [%high4, %with4], [%low4, %part]
  %low2 = shufflevector <4 x float> %rest4, <4 x float> %rest4, <2 x i32> <i32 0, i32 1>
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %after2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr float, ptr %place, i32 %start2
  store <2 x float> %low2, ptr %at2, align 1
  %high2 = shufflevector <4 x float> %rest4, <4 x float> %rest4, <2 x i32> <i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <2 x float> [%high2, %with2], [%low2, %after4]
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
