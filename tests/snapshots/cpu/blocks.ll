define void @blocks_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [16400 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  br label %head17
head17:
  %8 = phi i64 [0, %entry], [%9, %after267]
  br i1 (icmp slt i64 %8, 2), label %body18, label %after19
body18:
  br i1 (icmp eq i64 %6, 1), label %then22, label %after23
then22:
  %10 = mul i64 %8, 4
  %11 = call i64 @llvm.smin.i64(i64 (sub i64 8, %10), i64 4)
  br label %head28
head28:
  %12 = phi i64 [0, %then22], [%13, %after35]
  br i1 (icmp slt i64 %12, %11), label %body29, label %after30
body29:
  br label %head33
head33:
  %14 = phi i64 [0, %body29], [%15, %body34]
  br i1 (icmp slt i64 %14, 8), label %body34, label %after35
body34:
  %16 = add i64 %10, %12
  %17 = add i64 %14, (sext i32 0 to i64)
  store <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 %16, %17)), align 1), ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %12, 4100), %17)), align 1
  %15 = add nsw i64 %14, 4
  br label %head33
after35:
  %13 = add nsw i64 %12, 1
  br label %head28
after30:
  br label %after23
after23:
  br i1 (icmp eq i64 %6, 2), label %then49, label %after50
then49:
  %18 = mul i64 %8, 4
  %19 = call i64 @llvm.smin.i64(i64 (sub i64 8, %18), i64 4)
  br label %head55
head55:
  %20 = phi i64 [0, %then49], [%21, %after62]
  br i1 (icmp slt i64 %20, %19), label %body56, label %after57
body56:
  br label %head60
head60:
  %22 = phi i64 [0, %body56], [%23, %body61]
  br i1 (icmp slt i64 %22, 8), label %body61, label %after62
body61:
  %24 = add i64 %18, %20
  %25 = add i64 %22, (sext i32 0 to i64)
  %26 = getelementptr float, ptr %4, i64 (add i64 %24, (mul i64 %25, 2))
  %27 = shufflevector <4 x float> poison, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %26, i64 0), align 1), <4 x i32> <i32 4, i32 6, i32 2, i32 3>
  %28 = shufflevector <4 x float> %27, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %26, i64 3), align 1), <4 x i32> <i32 0, i32 1, i32 5, i32 7>
  store <4 x float> %28, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %20, 4100), %25)), align 1
  %23 = add nsw i64 %22, 4
  br label %head60
after62:
  %21 = add nsw i64 %20, 1
  br label %head55
after57:
  br label %after50
after50:
  br i1 (icmp eq i64 %6, 3), label %then82, label %after83
then82:
  %29 = mul i64 %8, 4
  %30 = call i64 @llvm.smin.i64(i64 (sub i64 8, %29), i64 4)
  br label %head88
head88:
  %31 = phi i64 [0, %then82], [%32, %after95]
  br i1 (icmp slt i64 %31, %30), label %body89, label %after90
body89:
  br label %head93
head93:
  %33 = phi i64 [0, %body89], [%34, %body94]
  br i1 (icmp slt i64 %33, 8), label %body94, label %after95
body94:
  %35 = add i64 %29, %31
  %36 = add i64 %33, (sext i32 0 to i64)
  %37 = getelementptr float, ptr %4, i64 (add i64 %35, (mul i64 %36, 3))
  %38 = shufflevector <4 x float> poison, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %37, i64 0), align 1), <4 x i32> <i32 4, i32 7, i32 2, i32 3>
  %39 = shufflevector <4 x float> %38, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %37, i64 4), align 1), <4 x i32> <i32 0, i32 1, i32 6, i32 3>
  %40 = shufflevector <4 x float> %39, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %37, i64 6), align 1), <4 x i32> <i32 0, i32 1, i32 4, i32 7>
  store <4 x float> %40, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %31, 4100), %36)), align 1
  %34 = add nsw i64 %33, 4
  br label %head93
after95:
  %32 = add nsw i64 %31, 1
  br label %head88
after90:
  br label %after83
after83:
  br i1 (icmp eq i64 %6, 4), label %then118, label %after119
then118:
  %41 = mul i64 %8, 4
  %42 = call i64 @llvm.smin.i64(i64 (sub i64 8, %41), i64 4)
  br label %head124
head124:
  %43 = phi i64 [0, %then118], [%44, %after131]
  br i1 (icmp slt i64 %43, %42), label %body125, label %after126
body125:
  br label %head129
head129:
  %45 = phi i64 [0, %body125], [%46, %body130]
  br i1 (icmp slt i64 %45, 8), label %body130, label %after131
body130:
  %47 = add i64 %41, %43
  %48 = add i64 %45, (sext i32 0 to i64)
  %49 = getelementptr float, ptr %4, i64 (add i64 %47, (mul i64 %48, 4))
  %50 = shufflevector <4 x float> poison, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %49, i64 0), align 1), <4 x i32> <i32 4, i32 1, i32 2, i32 3>
  %51 = shufflevector <4 x float> %50, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %49, i64 4), align 1), <4 x i32> <i32 0, i32 4, i32 2, i32 3>
  %52 = shufflevector <4 x float> %51, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %49, i64 8), align 1), <4 x i32> <i32 0, i32 1, i32 4, i32 3>
  %53 = shufflevector <4 x float> %52, <4 x float> (load <4 x float>, ptr (getelementptr float, ptr %49, i64 9), align 1), <4 x i32> <i32 0, i32 1, i32 2, i32 7>
  store <4 x float> %53, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %43, 4100), %48)), align 1
  %46 = add nsw i64 %45, 4
  br label %head129
after131:
  %44 = add nsw i64 %43, 1
  br label %head124
after126:
  br label %after119
after119:
  br i1 (or i1 (icmp slt i64 %6, 1), (icmp slt i64 4, %6)), label %then157, label %after158
then157:
  br label %head162
head162:
  %54 = phi i64 [0, %then157], [%55, %after172]
  br i1 (icmp slt i64 %54, 8), label %body163, label %after164
body163:
  %56 = mul i64 %8, 4
  %57 = call i64 @llvm.smin.i64(i64 (sub i64 8, %56), i64 4)
  br label %head170
head170:
  %58 = phi i64 [0, %body163], [%59, %body171]
  br i1 (icmp slt i64 %58, %57), label %body171, label %after172
body171:
  %60 = add i64 %56, %58
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %60, (mul i64 (add i64 %54, 4), %6))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %60, (mul i64 (add i64 %54, 5), %6))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %60, (mul i64 (add i64 %54, 6), %6))), i64 0), i32 0, i32 2, i32 1)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr (getelementptr float, ptr %4, i64 (add i64 %60, (mul i64 (add i64 %54, 7), %6))), i64 0), i32 0, i32 2, i32 1)
  %61 = sext i32 0 to i64
  %62 = add i64 %58, %61
  %63 = add i64 %56, %62
  %64 = add i64 %63, (mul i64 (call i64 @llvm.smin.i64(i64 %54, i64 7)), %6)
  %65 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %57, i64 %62)), i64 4)), i64 0)) to i32
  %66 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %65, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %67 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 %64), i32 %65)
  %68 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 %63, (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %54, 1), i64 7)), %6))), i32 %65)
  %69 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 %63, (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %54, 2), i64 7)), %6))), i32 %65)
  %70 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 (add i64 %63, (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %54, 3), i64 7)), %6))), i32 %65)
  %71 = shufflevector <4 x float> %68, <4 x float> %68, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %72 = shufflevector <4 x float> %67, <4 x float> %67, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %73 = shufflevector <4 x float> %70, <4 x float> %70, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %74 = shufflevector <4 x float> %69, <4 x float> %69, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %75 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %76 = icmp eq <4 x i32> (and <4 x i32> %75, splat (i32 1)), splat (i32 0)
  %77 = select <4 x i1> %76, <4 x float> %69, <4 x float> %73
  %78 = shufflevector <4 x float> %77, <4 x float> %77, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: 05d62f35
  %85 = add i64 (add i64 (mul i64 %58, 4100), %54), %61
  %86 = icmp eq <4 x i32> (and <4 x i32> %75, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %86, <4 x float> %79, <4 x float> %78), ptr (getelementptr float, ptr %3, i64 %85), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %83, <4 x float> %82), ptr (getelementptr float, ptr %3, i64 (add i64 %85, 4100)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %80, <4 x float> %77), ptr (getelementptr float, ptr %3, i64 (add i64 %85, 8200)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %84, <4 x float> %81), ptr (getelementptr float, ptr %3, i64 (add i64 %85, 12300)), align 1
  %59 = add nsw i64 %58, 4
  br label %head170
after172:
  %55 = add nsw i64 %54, 4
  br label %head162
after164:
  br label %after158
after158:
  %87 = mul i64 %8, 4
  %88 = call i64 @llvm.smin.i64(i64 (sub i64 8, %87), i64 4)
  br label %head265
head265:
  %89 = phi i64 [0, %after158], [%90, %after272]
  br i1 (icmp slt i64 %89, %88), label %body266, label %after267
body266:
  br label %head270
head270:
  %91 = phi i64 [0, %body266], [%92, %body271]
  br i1 (icmp slt i64 %91, 8), label %body271, label %after272
body271:
  %93 = mul i64 %89, 4100
  %94 = add i64 %91, (sext i32 0 to i64)
  %95 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %93, %94)), align 1
  store <4 x float> (fneg <4 x float> %95), ptr (getelementptr float, ptr %5, i64 (add i64 (mul i64 (add i64 %87, %89), %7), %94)), align 1
  %92 = add nsw i64 %91, 4
  br label %head270
after272:
  %90 = add nsw i64 %89, 1
  br label %head265
after267:
  %9 = add nsw i64 %8, 1
  br label %head17
after19:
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
