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
  %5 = phi i64 [0, %entry], [%6, %after17]
  br i1 (icmp slt i64 %5, 1), label %body11, label %after12
body11:
  br label %head15
head15:
  %7 = phi i64 [0, %body11], [%8, %body16]
  br i1 (icmp slt i64 %7, 1), label %body16, label %after17
body16:
  %9 = fpext float (load float, ptr (getelementptr float, ptr %3, i64 0), align 1) to double
  %10 = fptrunc double %9 to float
  %11 = bitcast float %10 to i32
  %12 = call double @llvm.fabs.f64(double %9)
  %13 = fpext float %10 to double
  %14 = sub i32 %11, (zext i1 (fcmp olt double %12, (call double @llvm.fabs.f64(double %13))) to i32)
  %15 = bitcast i16 (bitcast half (fptrunc float (bitcast i32 (or i32 %14, (zext i1 (or i1 (fcmp olt double %13, %9), (fcmp olt double %9, %13)) to i32)) to float) to half) to i16) to half
  %16 = fpext half %15 to float
  %17 = fcmp ole float %16, 0xc0e0000000000000
  %18 = fcmp ole float 0x40e0000000000000, %16
  %19 = select i1 %18, i16 32767, i16 (fptosi float (select i1 (or i1 (or i1 %17, %18), (xor i1 (fcmp oeq float %16, %16), -1)), float 0x0000000000000000, float %16) to i16)
  %20 = sitofp i16 (select i1 %17, i16 -32768, i16 %19) to float
  %21 = bitcast float %20 to i32
  %22 = shl i32 (zext i16 (trunc i32 (select i1 (fcmp uno float %20, %20), i32 32704, i32 (lshr i32 (add i32 (add i32 %21, 32767), (and i32 (lshr i32 %21, 16), 1)), 16)) to i16) to i32), 16
  %23 = bitcast i32 %22 to float
  %24 = fcmp ole float %23, 0x0000000000000000
  %25 = fcmp ole float 0x4070000000000000, %23
  %26 = select i1 %25, i8 255, i8 (fptoui float (select i1 (or i1 (or i1 %24, %25), (xor i1 (fcmp oeq float %23, %23), -1)), float 0x0000000000000000, float %23) to i8)
  %27 = zext i1 (fcmp une float (uitofp i32 (trunc i64 (zext i8 (select i1 %24, i8 0, i8 %26) to i64) to i32) to float), 0x0000000000000000) to i8
  store i8 %27, ptr (getelementptr i8, ptr %4, i64 0), align 1
  %8 = add nsw i64 %7, 1
  br label %head15
after17:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare double @llvm.fabs.f64(double)
