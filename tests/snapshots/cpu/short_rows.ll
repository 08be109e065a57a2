define void @short_rows_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = alloca [16 x float], align 64
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %9 = sext i32 %0 to i64
  %10 = mul i64 %9, 104
  %11 = select i1 (icmp slt i64 %9, %6), i64 (add i64 %10, 104), i64 %7
  br label %head25
head25:
  %12 = phi i64 [%10, %entry], [%13, %after83]
  br i1 (icmp slt i64 %12, %11), label %body26, label %after27
body26:
  %14 = call i64 @llvm.smin.i64(i64 (sub i64 %11, %12), i64 4)
  br label %head32
head32:
  %15 = phi i64 [0, %body26], [%16, %after55]
  br i1 (icmp slt i64 %15, %14), label %body33, label %after34
body33:
  %17 = sub i64 4, 0
  br label %head38
head38:
  %18 = phi i64 [0, %body33], [%19, %body39]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %body33], [%21, %body39]
  br i1 (icmp slt i64 %18, %17), label %body39, label %after40
body39:
  %22 = load <4 x float>, ptr (getelementptr float, ptr %4, i64 (add i64 (mul i64 (add i64 %12, %15), %8), (add i64 %18, (sext i32 0 to i64)))), align 1
  %19 = add nsw i64 %18, 4
  %21 = fadd <4 x float> %20, %22
  br label %head38
after40:
  br label %head53
head53:
  %23 = phi i64 [%17, %after40], [%24, %body54]
  %25 = phi <4 x float> [%20, %after40], [%26, %body54]
  br i1 (icmp slt i64 %23, 4), label %body54, label %after55
body54:
  %27 = mul i64 (add i64 %12, %15), %8
  %28 = add i64 %23, (sext i32 0 to i64)
  %29 = add i64 %27, %28
  %30 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 4, i64 %28)), i64 4)), i64 0)) to i32
  %31 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %30, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %32 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %4, i64 %29), i32 %30)
  %24 = add nsw i64 %23, 4
  %26 = fadd <4 x float> %25, (select <4 x i1> %31, <4 x float> %32, <4 x float> splat (float 0x0000000000000000))
  br label %head53
after55:
  store <4 x float> %25, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %15, 4), (sext i32 0 to i64))), align 1
  %16 = add nsw i64 %15, 1
  br label %head32
after34:
  br label %head81
head81:
  %33 = phi i64 [%14, %after34], [%34, %body82]
  br i1 (icmp slt i64 %33, 4), label %body82, label %after83
body82:
  store <4 x float> splat (float 0x0000000000000000), ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 %33, 4), (sext i32 0 to i64))), align 1
  %34 = add nsw i64 %33, 1
  br label %head81
after83:
  %35 = sext i32 0 to i64
  %36 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 %35), align 1
  %37 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %35, 4)), align 1
  %38 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %35, 8)), align 1
  %39 = load <4 x float>, ptr (getelementptr float, ptr %3, i64 (add i64 %35, 12)), align 1
  %40 = shufflevector <4 x float> %38, <4 x float> %38, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %41 = shufflevector <4 x float> %36, <4 x float> %36, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %42 = shufflevector <4 x float> %39, <4 x float> %39, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %43 = shufflevector <4 x float> %37, <4 x float> %37, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  %44 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %45 = icmp eq <4 x i32> (and <4 x i32> %44, splat (i32 2)), splat (i32 0)
  %46 = fadd <4 x float> (select <4 x i1> %45, <4 x float> %37, <4 x float> %42), (select <4 x i1> %45, <4 x float> %43, <4 x float> %39)
  %47 = shufflevector <4 x float> %46, <4 x float> %46, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %48 = fadd <4 x float> (select <4 x i1> %45, <4 x float> %36, <4 x float> %40), (select <4 x i1> %45, <4 x float> %41, <4 x float> %38)
  %49 = shufflevector <4 x float> %48, <4 x float> %48, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %50 = add i64 %12, %35
  %51 = icmp eq <4 x i32> (and <4 x i32> %44, splat (i32 1)), splat (i32 0)
  %52 = fadd <4 x float> (select <4 x i1> %51, <4 x float> %48, <4 x float> %47), (select <4 x i1> %51, <4 x float> %49, <4 x float> %46)
  %53 = fadd <4 x float> %52, splat (float 0x0000000000000000)
  %54 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %14, i64 %35)), i64 4)), i64 0)) to i32
  %55 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %54, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  call void @store_first_v4f32(<4 x float> %53, ptr (getelementptr float, ptr %5, i64 %50), i32 %54)
  %13 = add nsw i64 %12, 4
  br label %head25
after27:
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
