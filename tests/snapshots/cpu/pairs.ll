define void @pairs_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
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
  ; ... 7 more of the last 1 lines: d8e11658
  br label %head40
head40:
  %15 = phi i64 [0, %entry], [%16, %after47]
  br i1 (icmp slt i64 %15, 4), label %body41, label %after42
body41:
  br label %head45
head45:
  %17 = phi i64 [0, %body41], [%18, %after66]
  br i1 (icmp slt i64 %17, %7), label %body46, label %after47
body46:
  %19 = sext i32 0 to i64
  %20 = add i64 %15, %19
  %21 = mul i64 1, %8
  %22 = mul i64 %20, %8
  %23 = mul i64 %17, %9
  %24 = add i64 %21, 0
  %25 = add i64 %22, %23
  %26 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 %20)), i64 4)), i64 0)) to i32
  %27 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %26, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  br i1 (icmp eq i64 %24, 1), label %run64, label %other65
run64:
  %28 = call <4 x i32> @load_first_v4i32(ptr (getelementptr i32, ptr %3, i64 %25), i32 %26)
  br label %after66
other65:
  %29 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %24, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %30 = getelementptr i32, ptr %3, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %25, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %29)
  %31 = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %30, i32 1, <4 x i1> %27, <4 x i32> zeroinitializer)
  br label %after66
after66:
  %32 = phi <4 x i32> [%28, %run64], [%31, %other65]
  store <4 x i32> %32, ptr (getelementptr i32, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %10), (mul i64 %15, %7)), (mul i64 %17, 4)), %19)), align 1
  %18 = add nsw i64 %17, 1
  br label %head45
after47:
  %16 = add nsw i64 %15, 4
  br label %head40
after42:
  br label %head88
head88:
  %33 = phi i64 [0, %after42], [%34, %after95]
  br i1 (icmp slt i64 %33, 4), label %body89, label %after90
body89:
  br label %head93
head93:
  %35 = phi i64 [0, %body89], [%36, %after243]
  br i1 (icmp slt i64 %35, 4), label %body94, label %after95
body94:
  %37 = sext i32 0 to i64
  %38 = add i64 %35, %37
  br label %head100
head100:
  %39 = phi i64 [0, %body94], [%40, %after113]
  %41 = phi <4 x i32> [splat (i32 -2147483648), %body94], [%42, %after113]
  %43 = phi <4 x i32> [splat (i32 -2147483648), %body94], [%44, %after113]
  %45 = phi <4 x i32> [splat (i32 -2147483648), %body94], [%46, %after113]
  %47 = phi <4 x i32> [splat (i32 -2147483648), %body94], [%48, %after113]
  br i1 (icmp slt i64 %39, %7), label %body101, label %after102
body101:
  %49 = call i64 @llvm.smin.i64(i64 (add i64 %39, 32), i64 %7)
  br label %head111
head111:
  %50 = phi i64 [%39, %body101], [%51, %body112]
  %52 = phi <4 x i32> [splat (i32 -2147483648), %body101], [%53, %body112]
  %54 = phi <4 x i32> [splat (i32 -2147483648), %body101], [%55, %body112]
  %56 = phi <4 x i32> [splat (i32 -2147483648), %body101], [%57, %body112]
  %58 = phi <4 x i32> [splat (i32 -2147483648), %body101], [%59, %body112]
  br i1 (icmp slt i64 %50, %49), label %body112, label %after113
body112:
  %60 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %10), (mul i64 %38, %7)), (mul i64 %50, 4)), %37)), align 1
  %61 = mul i64 (call i64 @llvm.smin.i64(i64 %33, i64 3)), %11
  %62 = mul i64 %50, %12
  %63 = load i32, ptr (getelementptr i32, ptr %5, i64 (add i64 %61, %62)), align 1
  %64 = load i32, ptr (getelementptr i32, ptr %5, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %33, 1), i64 3)), %11), %62)), align 1
  %65 = load i32, ptr (getelementptr i32, ptr %5, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %33, 2), i64 3)), %11), %62)), align 1
  %66 = load i32, ptr (getelementptr i32, ptr %5, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %33, 3), i64 3)), %11), %62)), align 1
  %51 = add nsw i64 %50, 1
  %67 = sub <4 x i32> (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %63, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer), %60
  %53 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %52, <4 x i32> %67)
  ; ... 3 more of the last 2 lines: c5542c04
  br label %head111
after113:
  %40 = add nsw i64 %39, 32
  %42 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %41, <4 x i32> %52)
  %44 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %43, <4 x i32> %54)
  %46 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %45, <4 x i32> %56)
  %48 = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %47, <4 x i32> %58)
  br label %head100
after102:
  %71 = mul i64 (call i64 @llvm.smin.i64(i64 %33, i64 3)), %13
  %72 = mul i64 1, %14
  %73 = mul i64 %38, %14
  %74 = add i64 0, %72
  %75 = add i64 %71, %73
  %76 = icmp eq i64 %74, 1
  br i1 %76, label %run180, label %other181
run180:
  store <4 x i32> %41, ptr (getelementptr i32, ptr %6, i64 %75), align 1
  br label %after182
other181:
  %77 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %74, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %78 = getelementptr i32, ptr %6, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %75, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %77)
  %79 = bitcast i4 (trunc i64 (call i64 asm "", "=r,0"(i64 (zext i4 (bitcast <4 x i1> splat (i1 true) to i4) to i64))) to i4) to <4 x i1>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %41, <4 x ptr> %78, i32 1, <4 x i1> %79)
  br label %after182
after182:
  %80 = add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %33, 1), i64 3)), %13), %73
  br i1 %76, label %run201, label %other202
run201:
  store <4 x i32> %43, ptr (getelementptr i32, ptr %6, i64 %80), align 1
  br label %after203
other202:
  %81 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %74, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %82 = getelementptr i32, ptr %6, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %80, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %81)
  %83 = bitcast i4 (trunc i64 (call i64 asm "", "=r,0"(i64 (zext i4 (bitcast <4 x i1> splat (i1 true) to i4) to i64))) to i4) to <4 x i1>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %43, <4 x ptr> %82, i32 1, <4 x i1> %83)
  br label %after203
after203:
  ; ... 2 more of the last 12 lines: 33503a7f
  %36 = add nsw i64 %35, 4
  br label %head93
after95:
  %34 = add nsw i64 %33, 4
  br label %head88
after90:
  ret void
}
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
define internal <4 x i32> @load_first_v4i32(ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  %all = load <4 x i32>, ptr %place, align 1
  ret <4 x i32> %all
part:
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %without1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr i32, ptr %place, i32 %start1
  %piece1 = load <1 x i32>, ptr %at1, align 1
  %long1 = shufflevector <1 x i32> %piece1, <1 x i32> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
without1:
  %short1 = shufflevector <1 x i32> zeroinitializer, <1 x i32> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
after1:
  %rest1 = phi <2 x i32> [%long1, %with1], [%short1, %without1]
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %without2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr i32, ptr %place, i32 %start2
  %piece2 = load <2 x i32>, ptr %at2, align 1
  %long2 = shufflevector <2 x i32> %piece2, <2 x i32> %rest1, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
without2:
  %short2 = shufflevector <2 x i32> %rest1, <2 x i32> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <4 x i32> [%long2, %with2], [%short2, %without2]
  ret <4 x i32> %rest2
}
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)
