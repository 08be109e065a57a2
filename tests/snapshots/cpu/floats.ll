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
  %8 = load float, ptr (getelementptr float, ptr %3, i64 0), align 1
  %9 = load float, ptr (getelementptr float, ptr %4, i64 0), align 1
  br label %head22
head22:
  %10 = phi i64 [0, %body14], [%11, %body23]
  br i1 (icmp slt i64 %10, 1), label %body23, label %after24
body23:
  %12 = fcmp oeq float %9, 0x0000000000000000
  %13 = call float @llvm.fabs.f32(float (fneg float (fdiv float (fmul float (fsub float (fadd float %8, %9), %9), %9), %9)))
  %14 = select i1 (fcmp uno float %13, %13), float %13, float (call float @llvm.arithmetic.fence.f32(float (select i1 (fcmp ogt float %13, %9), float %13, float %9)))
  %15 = select i1 (fcmp uno float %14, %14), float %14, float (call float @llvm.arithmetic.fence.f32(float (select i1 (fcmp olt float %14, %9), float %14, float %9)))
  %16 = select i1 (fcmp oeq float %15, %9), float %15, float %9
  %17 = select i1 (fcmp une float %16, %9), float %16, float %9
  %18 = select i1 (fcmp olt float %17, %9), float %17, float %9
  %19 = select i1 (fcmp ole float %18, %9), float %18, float %9
  %20 = fcmp olt float 0x0000000000000000, %19
  %21 = select i1 %20, float 0x3ff0000000000000, float (select i1 (fcmp olt float %19, 0x0000000000000000), float 0xbff0000000000000, float (call float @llvm.fabs.f32(float %19)))
  %22 = fdiv float %21, %9
  %23 = call float @fmodf(float %21, float %9)
  %24 = xor i1 (fcmp oeq float %23, 0x0000000000000000), -1
  %25 = fcmp olt float %9, 0x0000000000000000
  %26 = and i1 %24, (xor i1 %25, (fcmp olt float %23, 0x0000000000000000))
  %27 = fdiv float (fsub float %21, %23), %9
  %28 = select i1 %26, float (fsub float %27, 0x3ff0000000000000), float %27
  %29 = fcmp oeq float %28, 0x0000000000000000
  %30 = call float @llvm.copysign.f32(float 0x0000000000000000, float %22)
  %31 = call float @llvm.floor.f32(float %28)
  %32 = select i1 %29, float %30, float (select i1 (fcmp olt float 0x3fe0000000000000, (fsub float %28, %31)), float (fadd float %31, 0x3ff0000000000000), float %31)
  %33 = call float @fmodf(float (select i1 %12, float %22, float %32), float %9)
  %34 = fcmp oeq float %33, 0x0000000000000000
  %35 = call float @llvm.copysign.f32(float 0x0000000000000000, float %9)
  %36 = select i1 %34, float %35, float (select i1 (and i1 (xor i1 %34, -1), (xor i1 %25, (fcmp olt float %33, 0x0000000000000000))), float (fadd float %33, %9), float %33)
  %37 = call float @llvm.sqrt.f32(float (call float @llvm.rint.f32(float (call float @llvm.trunc.f32(float (call float @llvm.ceil.f32(float (call float @llvm.floor.f32(float %36)))))))))
  %38 = call float @nextafterf(float (call float @llvm.copysign.f32(float (fdiv float 0x3ff0000000000000, (call float @llvm.sqrt.f32(float %37))), float %9)), float %9)
  store float %38, ptr (getelementptr float, ptr %5, i64 0), align 1
  %11 = add nsw i64 %10, 1
  br label %head22
after24:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare float @llvm.fabs.f32(float)
declare float @llvm.arithmetic.fence.f32(float)
declare float @fmodf(float, float)
declare float @llvm.copysign.f32(float, float)
declare float @llvm.floor.f32(float)
declare float @llvm.ceil.f32(float)
declare float @llvm.trunc.f32(float)
declare float @llvm.rint.f32(float)
declare float @llvm.sqrt.f32(float)
declare float @nextafterf(float, float)
