define void @narrow_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 4 more of the last 1 lines: ef500b41
  %11 = sext i32 %0 to i64
  %12 = mul i64 %11, %6
  %13 = select i1 (icmp slt i64 %11, %7), i64 (add i64 %12, %6), i64 %8
  br label %head33
head33:
  %14 = phi i64 [%12, %entry], [%15, %after47]
  br i1 (icmp slt i64 %14, %13), label %body34, label %after35
body34:
  %16 = mul i64 (urem i64 %14, %9), 684
  %17 = call i64 @llvm.smin.i64(i64 (add i64 %16, 684), i64 %10)
  %18 = mul i64 (call i64 @llvm.smin.i64(i64 (sub i64 %17, %16), i64 4)), 3
  br label %head45
head45:
  %19 = phi i64 [0, %body34], [%20, %after85]
  br i1 (icmp slt i64 %19, %18), label %body46, label %after47
body46:
  %21 = sext i32 0 to i64
  %22 = add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 (add i64 %19, %21), i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %23 = fdiv <4 x float> (fadd <4 x float> (sitofp <4 x i32> (trunc <4 x i64> %22 to <4 x i32>) to <4 x float>), splat (float 0x3fe0000000000000)), splat (float 0x4008000000000000)
  %24 = getelementptr i16, ptr %3, <4 x i64> (sub <4 x i64> %22, (mul <4 x i64> (sext <4 x i32> (fptosi <4 x float> %23 to <4 x i32>) to <4 x i64>), splat (i64 3)))
  %25 = call <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr> %24, i32 1, <4 x i1> splat (i1 true), <4 x i16> zeroinitializer)
  %26 = sub i64 %17, (urem i64 %17, 4)
  br label %head67
head67:
  %27 = phi i64 [%16, %body46], [%28, %body68]
  br i1 (icmp slt i64 %27, %26), label %body68, label %after69
body68:
  %29 = add i64 (add i64 (mul i64 %27, 3), %19), %21
  %30 = trunc <4 x i32> (add <4 x i32> (sext <4 x i16> (load <4 x i16>, ptr (getelementptr i16, ptr %4, i64 %29), align 1) to <4 x i32>), (sext <4 x i16> %25 to <4 x i32>)) to <4 x i16>
  store <4 x i16> %30, ptr (getelementptr i16, ptr %5, i64 %29), align 1
  %28 = add nsw i64 %27, 4
  br label %head67
after69:
  br label %head83
head83:
  %31 = phi i64 [%26, %after69], [%32, %body84]
  br i1 (icmp slt i64 %31, %17), label %body84, label %after85
body84:
  %33 = add i64 (add i64 (mul i64 %31, 3), %19), %21
  %34 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 (mul i64 %17, 3), i64 %33)), i64 4)), i64 0)) to i32
  %35 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %34, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %36 = add <4 x i32> (sext <4 x i16> (call <4 x i16> @load_first_v4i16(ptr (getelementptr i16, ptr %4, i64 %33), i32 %34)) to <4 x i32>), (sext <4 x i16> %25 to <4 x i32>)
  call void @store_first_v4i16(<4 x i16> (trunc <4 x i32> %36 to <4 x i16>), ptr (getelementptr i16, ptr %5, i64 %33), i32 %34)
  %32 = add nsw i64 %31, 4
  br label %head83
after85:
  %20 = add nsw i64 %19, 4
  br label %head45
after47:
  %15 = add nsw i64 %14, 1
  br label %head33
after35:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare <4 x i16> @llvm.masked.gather.v4i16.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i16>)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
define internal <4 x i16> @load_first_v4i16(ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  %all = load <4 x i16>, ptr %place, align 1
  ret <4 x i16> %all
part:
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %without1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr i16, ptr %place, i32 %start1
  %piece1 = load <1 x i16>, ptr %at1, align 1
  %long1 = shufflevector <1 x i16> %piece1, <1 x i16> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
without1:
  %short1 = shufflevector <1 x i16> zeroinitializer, <1 x i16> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
after1:
  %rest1 = phi <2 x i16> [%long1, %with1], [%short1, %without1]
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %without2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr i16, ptr %place, i32 %start2
  %piece2 = load <2 x i16>, ptr %at2, align 1
  %long2 = shufflevector <2 x i16> %piece2, <2 x i16> %rest1, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
without2:
  %short2 = shufflevector <2 x i16> %rest1, <2 x i16> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <4 x i16> [%long2, %with2], [%short2, %without2]
  ret <4 x i16> %rest2
}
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
