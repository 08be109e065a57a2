define void @loops_strided_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  ; ... 6 more of the last 1 lines: 61acc9f7
  %13 = sext i32 %0 to i64
  %14 = mul i64 (udiv i64 %13, %6), %7
  br label %head37
head37:
  %15 = phi i64 [%14, %entry], [%16, %after113]
  br i1 (icmp slt i64 %15, 1), label %body38, label %after39
body38:
  %17 = urem i64 %13, %6
  %18 = mul i64 %17, 448
  %19 = select i1 (icmp slt i64 %17, %8), i64 (add i64 %18, 448), i64 %9
  %20 = sub i64 %19, (urem i64 (sub i64 %19, %18), 4)
  br label %head50
head50:
  %21 = phi i64 [%18, %body38], [%22, %after96]
  br i1 (icmp slt i64 %21, %20), label %body51, label %after52
body51:
  %23 = add i64 %21, (sext i32 0 to i64)
  %24 = mul i64 1, %10
  %25 = mul i64 %23, %10
  br i1 (icmp eq i64 %24, 1), label %run59, label %other60
run59:
  %26 = load <4 x i32>, ptr (getelementptr i32, ptr %3, i64 %25), align 1
  br label %after61
other60:
  %27 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %24, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %28 = getelementptr i32, ptr %3, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %25, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %27)
  %29 = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %28, i32 1, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  br label %after61
after61:
  %30 = phi <4 x i32> [%26, %run59], [%29, %other60]
  %31 = mul i64 1, %11
  %32 = mul i64 %23, %11
  br i1 (icmp eq i64 %31, 1), label %run76, label %other77
run76:
  %33 = load <4 x i32>, ptr (getelementptr i32, ptr %4, i64 %32), align 1
  br label %after78
other77:
  %34 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %31, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %35 = getelementptr i32, ptr %4, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %32, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %34)
  %36 = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %35, i32 1, <4 x i1> splat (i1 true), <4 x i32> zeroinitializer)
  br label %after78
after78:
  %37 = phi <4 x i32> [%33, %run76], [%36, %other77]
  %38 = mul i64 1, %12
  %39 = mul i64 %23, %12
  %40 = add <4 x i32> %30, %37
  br i1 (icmp eq i64 %38, 1), label %run94, label %other95
run94:
  store <4 x i32> %40, ptr (getelementptr i32, ptr %5, i64 %39), align 1
  br label %after96
other95:
  %41 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %38, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %42 = getelementptr i32, ptr %5, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %39, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %41)
  %43 = bitcast i4 (trunc i64 (call i64 asm "", "=r,0"(i64 (zext i4 (bitcast <4 x i1> splat (i1 true) to i4) to i64))) to i4) to <4 x i1>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %40, <4 x ptr> %42, i32 1, <4 x i1> %43)
  br label %after96
after96:
  %22 = add nsw i64 %21, 4
  br label %head50
after52:
  br i1 (icmp slt i64 %20, %19), label %then112, label %after113
then112:
  %44 = add i64 %20, (sext i32 0 to i64)
  %45 = mul i64 1, %10
  %46 = mul i64 %44, %10
  %47 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %19, i64 %44)), i64 4)), i64 0)) to i32
  %48 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %47, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  br i1 (icmp eq i64 %45, 1), label %run126, label %other127
run126:
  %49 = call <4 x i32> @load_first_v4i32(ptr (getelementptr i32, ptr %3, i64 %46), i32 %47)
  br label %after128
other127:
  %50 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %45, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %51 = getelementptr i32, ptr %3, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %46, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %50)
  %52 = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %51, i32 1, <4 x i1> %48, <4 x i32> zeroinitializer)
  br label %after128
after128:
  %53 = phi <4 x i32> [%49, %run126], [%52, %other127]
  %54 = mul i64 1, %11
  %55 = mul i64 %44, %11
  ; ... 1 more of the last 13 lines: 625142b9
  %63 = add <4 x i32> %53, %60
  br i1 (icmp eq i64 %61, 1), label %run161, label %other162
run161:
  call void @store_first_v4i32(<4 x i32> %63, ptr (getelementptr i32, ptr %5, i64 %62), i32 %47)
  br label %after163
other162:
  %64 = mul <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %61, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), <i64 0, i64 1, i64 2, i64 3>
  %65 = getelementptr i32, ptr %5, <4 x i64> (add <4 x i64> (shufflevector <4 x i64> (insertelement <4 x i64> poison, i64 %62, i32 0), <4 x i64> poison, <4 x i32> zeroinitializer), %64)
  %66 = bitcast i4 (trunc i64 (call i64 asm "", "=r,0"(i64 (zext i4 (bitcast <4 x i1> %48 to i4) to i64))) to i4) to <4 x i1>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %63, <4 x ptr> %65, i32 1, <4 x i1> %66)
  br label %after163
after163:
  br label %after113
after113:
  %16 = add nsw i64 %15, 1
  br label %head37
after39:
  ret void
}
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, i32, <4 x i1>)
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
define internal void @store_first_v4i32(<4 x i32> %all, ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  store <4 x i32> %all, ptr %place, align 1
  ret void
part:
  %low2 = shufflevector <4 x i32> %all, <4 x i32> %all, <2 x i32> <i32 0, i32 1>
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %after2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr i32, ptr %place, i32 %start2
  store <2 x i32> %low2, ptr %at2, align 1
  %high2 = shufflevector <4 x i32> %all, <4 x i32> %all, <2 x i32> <i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <2 x i32> [%high2, %with2], [%low2, %part]
  %low1 = shufflevector <2 x i32> %rest2, <2 x i32> %rest2, <1 x i32> <i32 0>
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %after1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr i32, ptr %place, i32 %start1
  store <1 x i32> %low1, ptr %at1, align 1
  %high1 = shufflevector <2 x i32> %rest2, <2 x i32> %rest2, <1 x i32> <i32 1>
  br label %after1
after1:
  %rest1 = phi <1 x i32> [%high1, %with1], [%low1, %after2]
  ret void
}
