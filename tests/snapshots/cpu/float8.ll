define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  br label %head13
head13:
  %6 = phi i64 [0, %entry], [%7, %after24]
  br i1 (icmp slt i64 %6, 1), label %body14, label %after15
body14:
  %8 = load i8, ptr (getelementptr i8, ptr %3, i64 0), align 1
  %9 = load i8, ptr (getelementptr i8, ptr %4, i64 0), align 1
  br label %head22
head22:
  %10 = phi i64 [0, %body14], [%11, %body23]
  br i1 (icmp slt i64 %10, 1), label %body23, label %after24
body23:
  %12 = zext i8 %8 to i32
  %13 = and i32 %12, 127
  %14 = icmp ult i32 %13, 127
  %15 = fmul float (bitcast i32 (shl i32 %13, 20) to float), 0x4770000000000000
  %16 = or i32 (bitcast float (select i1 %14, float %15, float (select i1 (icmp eq i32 %13, 124), float 0x7ff0000000000000, float 0x7ff8000000000000)) to i32), (shl i32 (and i32 %12, 128), 24)
  %17 = bitcast i32 %16 to float
  %18 = zext i8 %9 to i32
  %19 = and i32 %18, 127
  %20 = icmp ult i32 %19, 127
  %21 = fmul float (bitcast i32 (shl i32 %19, 20) to float), 0x4770000000000000
  %22 = or i32 (bitcast float (select i1 %20, float %21, float (select i1 (icmp eq i32 %19, 124), float 0x7ff0000000000000, float 0x7ff8000000000000)) to i32), (shl i32 (and i32 %18, 128), 24)
  %23 = fadd float %17, (bitcast i32 %22 to float)
  %24 = call float @llvm.fabs.f32(float %23)
  %25 = select i1 (fcmp uno float %24, %24), float %24, float (select i1 (fcmp olt float %24, 0x407c000000000000), float %24, float 0x407c000000000000)
  %26 = bitcast float (select i1 (fcmp uno float %25, %25), float %25, float (select i1 (fcmp ogt float %25, 0x3f90000000000000), float %25, float 0x3f90000000000000)) to i32
  %27 = fmul float (bitcast i32 (and i32 %26, 2139095040) to float), 0x4130000000000000
  %28 = call float @llvm.copysign.f32(float (fsub float (fadd float %25, %27), %27), float %23)
  %29 = call float @llvm.fabs.f32(float %28)
  %30 = select i1 (fcmp olt float %29, 0x7ff0000000000000), i32 (lshr i32 (bitcast float (fmul float %29, 0x3870000000000000) to i32), 20), i32 127
  store i8 (trunc i32 (or i32 %30, (and i32 (lshr i32 (bitcast float %28 to i32), 24), 128)) to i8), ptr (getelementptr i8, ptr %5, i64 0), align 1
  %11 = add nsw i64 %10, 1
  br label %head22
after24:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare float @llvm.fabs.f32(float)
declare float @llvm.copysign.f32(float, float)
