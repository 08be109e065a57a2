define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  br label %head10
head10:
  %5 = phi i64 [0, %entry], [%6, %after19]
  br i1 (icmp slt i64 %5, 1), label %body11, label %after12
body11:
  %7 = load float, ptr (getelementptr float, ptr %3, i64 0), align 1
  br label %head17
head17:
  %8 = phi i64 [0, %body11], [%9, %body18]
  br i1 (icmp slt i64 %8, 1), label %body18, label %after19
body18:
  %10 = fpext float %7 to double
  %11 = fptrunc double %10 to float
  %12 = bitcast float %11 to i32
  %13 = call double @llvm.fabs.f64(double %10)
  %14 = fpext float %11 to double
  %15 = sub i32 %12, (zext i1 (fcmp olt double %13, (call double @llvm.fabs.f64(double %14))) to i32)
  %16 = call float @llvm.arithmetic.fence.f32(float (bitcast i32 (or i32 %15, (zext i1 (or i1 (fcmp olt double %14, %10), (fcmp olt double %10, %14)) to i32)) to float))
  %17 = fpext half (bitcast i16 (bitcast half (fptrunc float %16 to half) to i16) to half) to float
  %18 = fcmp ole float %17, 0xc0e0000000000000
  %19 = fcmp ole float 0x40e0000000000000, %17
  %20 = select i1 %19, i16 32767, i16 (fptosi float (select i1 (or i1 (or i1 %18, %19), (xor i1 (fcmp oeq float %17, %17), -1)), float 0x0000000000000000, float %17) to i16)
  %21 = bitcast float (sitofp i16 (select i1 %18, i16 -32768, i16 %20) to float) to i32
  %22 = bitcast i32 (and i32 (add i32 (add i32 %21, 32767), (and i32 (lshr i32 %21, 16), 1)), -65536) to float
  %23 = fcmp ole float %22, 0x0000000000000000
  %24 = fcmp ole float 0x4070000000000000, %22
  %25 = select i1 %24, i8 255, i8 (fptoui float (select i1 (or i1 (or i1 %23, %24), (xor i1 (fcmp oeq float %22, %22), -1)), float 0x0000000000000000, float %22) to i8)
  %26 = zext i1 (fcmp une float (uitofp i32 (trunc i64 (zext i8 (select i1 %23, i8 0, i8 %25) to i64) to i32) to float), 0x0000000000000000) to i8
  store i8 %26, ptr (getelementptr i8, ptr %4, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head17
after19:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare double @llvm.fabs.f64(double)
declare float @llvm.arithmetic.fence.f32(float)
