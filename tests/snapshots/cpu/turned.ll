define void @turned_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [8 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  ; ... 5 more of the last 1 lines: 61def0a6
  %12 = sext i32 %0 to i64
  %13 = mul i64 (udiv i64 %12, %6), %7
  br label %head32
head32:
  %14 = phi i64 [%13, %entry], [%15, %after44]
  br i1 (icmp slt i64 %14, 1), label %body33, label %after34
body33:
  %16 = urem i64 %12, %6
  %17 = mul i64 %16, 204
  %18 = select i1 (icmp slt i64 %16, %8), i64 (add i64 %17, 204), i64 %9
  br label %head42
head42:
  %19 = phi i64 [%17, %body33], [%20, %after103]
  br i1 (icmp slt i64 %19, %18), label %body43, label %after44
body43:
  %21 = sext i32 0 to i64
  %22 = add i64 %19, %21
  %23 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 %22, i64 %10)), %11), %21
  %24 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 2, i64 %21)), i64 4)), i64 0)) to i32
  %25 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %24, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %26 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 %23), i32 %24)
  %27 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %22, 1), i64 %10)), %11), %21)), i32 %24)
  %28 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %22, 2), i64 %10)), %11), %21)), i32 %24)
  %29 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %22, 3), i64 %10)), %11), %21)), i32 %24)
  %30 = shufflevector <4 x float> %28, <4 x float> %28, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %31 = shufflevector <4 x float> %26, <4 x float> %26, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %32 = shufflevector <4 x float> %29, <4 x float> %29, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %33 = shufflevector <4 x float> %27, <4 x float> %27, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %34 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %35 = icmp eq <4 x i32> (and <4 x i32> %34, splat (i32 2)), splat (i32 0)
  %36 = select <4 x i1> %35, <4 x float> %27, <4 x float> %32
  %37 = shufflevector <4 x float> %36, <4 x float> %36, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  ; ... 3 more of the last 2 lines: bf07e98e
  %44 = icmp eq <4 x i32> (and <4 x i32> %34, splat (i32 1)), splat (i32 0)
  store <4 x float> (select <4 x i1> %44, <4 x float> %38, <4 x float> %37), ptr (getelementptr float, ptr %3, i64 %21), align 1
  store <4 x float> (select <4 x i1> %44, <4 x float> %39, <4 x float> %36), ptr (getelementptr float, ptr %3, i64 (add i64 %21, 4)), align 1
  br label %head101
head101:
  %45 = phi i64 [0, %body43], [%46, %body102]
  %47 = phi <4 x float> [splat (float 0x0000000000000000), %body43], [%48, %body102]
  br i1 (icmp slt i64 %45, 2), label %body102, label %after103
body102:
  %49 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %45, 4), %21)), align 1
  %46 = add nsw i64 %45, 1
  %48 = fadd <4 x float> %47, %49
  br label %head101
after103:
  %50 = fadd <4 x float> %47, splat (float 0x0000000000000000)
  %51 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %18, i64 %22)), i64 4)), i64 0)) to i32
  %52 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %51, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4f32(<4 x float> %50, ptr (getelementptr float, ptr %5, i64 %22), i32 %51)
  %20 = add nsw i64 %19, 4
  br label %head42
after44:
  %15 = add nsw i64 %14, 1
  br label %head32
after34:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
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
