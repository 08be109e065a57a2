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
  %5 = phi i64 [0, %entry], [%6, %after21]
  br i1 (icmp slt i64 %5, 1), label %body11, label %after12
body11:
  %7 = fpext half (bitcast i16 (load i16, ptr (getelementptr i16, ptr %3, i64 0), align 1) to half) to float
  br label %head19
head19:
  %8 = phi i64 [0, %body11], [%9, %body20]
  br i1 (icmp slt i64 %8, 1), label %body20, label %after21
body20:
  %10 = fcmp olt float %7, 0xc05a000000000000
  %11 = select i1 %10, float 0x0000000000000000, float (select i1 (fcmp olt float 0x4056400000000000, %7), float 0x4056400000000000, float %7)
  %12 = fsub float (call float @llvm.fmuladd.f32(float %11, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %13 = call float @llvm.fmuladd.f32(float %12, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %12, float 0xbfe62e4000000000, float %11)))
  %14 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %13, float 0x3f81239840000000)), float %13, float 0x3fa5558ae0000000)
  %15 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %14, float %13, float 0x3fc5554920000000)), float %13, float 0x3fdfffffc0000000)
  %16 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %15, float %13, float 0x3ff0000000000000)), float %13, float 0x3ff0000000000000)
  %17 = sub i32 (bitcast float (fadd float %12, 0x4168000000000000) to i32), 1262485250
  %18 = lshr i32 %17, 1
  %19 = select i1 %10, float 0x0000000000000000, float (fmul float (fmul float %16, (bitcast i32 (shl i32 %18, 23) to float)), (bitcast i32 (shl i32 (sub i32 %17, %18), 23) to float))
  %20 = fpext half (bitcast i16 (bitcast half (fptrunc float (call float @llvm.arithmetic.fence.f32(float %19)) to half) to i16) to half) to float
  %21 = fcmp olt float %20, 0x0000000000000000
  %22 = fneg float (call float @llvm.fabs.f32(float %20))
  %23 = fcmp olt float %22, 0xc05a000000000000
  %24 = select i1 %23, float 0x0000000000000000, float (select i1 (fcmp olt float 0x4056400000000000, %22), float 0x4056400000000000, float %22)
  %25 = fsub float (call float @llvm.fmuladd.f32(float %24, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %26 = call float @llvm.fmuladd.f32(float %25, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %25, float 0xbfe62e4000000000, float %24)))
  %27 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %26, float 0x3f81239840000000)), float %26, float 0x3fa5558ae0000000)
  %28 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %27, float %26, float 0x3fc5554920000000)), float %26, float 0x3fdfffffc0000000)
  %29 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %28, float %26, float 0x3ff0000000000000)), float %26, float 0x3ff0000000000000)
  %30 = sub i32 (bitcast float (fadd float %25, 0x4168000000000000) to i32), 1262485250
  %31 = lshr i32 %30, 1
  %32 = select i1 %23, float 0x0000000000000000, float (fmul float (fmul float %29, (bitcast i32 (shl i32 %31, 23) to float)), (bitcast i32 (shl i32 (sub i32 %30, %31), 23) to float))
  %33 = fptrunc float (call float @llvm.arithmetic.fence.f32(float (fdiv float (select i1 %21, float %32, float 0x3ff0000000000000), (fadd float %32, 0x3ff0000000000000)))) to half
  %34 = fpext half (bitcast i16 (bitcast half %33 to i16) to half) to float
  %35 = fcmp olt float %34, 0x0000000000000000
  %36 = call float @llvm.fabs.f32(float %34)
  %37 = select i1 (fcmp olt float 0x402e000000000000, %36), float 0x402e000000000000, float %36
  %38 = fmul float (fmul float %37, %37), 0xbfe0000000000000
  %39 = fsub float (call float @llvm.fmuladd.f32(float %38, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %40 = call float @llvm.fmuladd.f32(float %39, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %39, float 0xbfe62e4000000000, float %38)))
  %41 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %40, float 0x3f81239840000000)), float %40, float 0x3fa5558ae0000000)
  %42 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %41, float %40, float 0x3fc5554920000000)), float %40, float 0x3fdfffffc0000000)
  %43 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %42, float %40, float 0x3ff0000000000000)), float %40, float 0x3ff0000000000000)
  %44 = sub i32 (bitcast float (fadd float %39, 0x4168000000000000) to i32), 1262485250
  %45 = lshr i32 %44, 1
  %46 = fmul float (fmul float %43, (bitcast i32 (shl i32 %45, 23) to float)), (bitcast i32 (shl i32 (sub i32 %44, %45), 23) to float)
  %47 = fdiv float 0x3ff0000000000000, (fadd float %37, 0x4010000000000000)
  %48 = fmul float %37, %47
  %49 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3fb5581ca0000000, float %48, float 0xbfe1a5c000000000)), float %48, float 0x3fef9e4500000000)
  %50 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %49, float %48, float 0x3fca43bb80000000)), float %48, float 0xc0096968c0000000)
  %51 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %50, float %48, float 0x4014ee1460000000)), float %48, float 0xc0118839c0000000)
  %52 = fmul float %46, (fmul float %47, (call float @llvm.fmuladd.f32(float %51, float %48, float 0x3fffffffc0000000)))
  %53 = bitcast half (fptrunc float (call float @llvm.arithmetic.fence.f32(float (fmul float %34, (select i1 %35, float %52, float (fsub float 0x3ff0000000000000, %52))))) to half) to i16
  %54 = fpext half (bitcast i16 %53 to half) to float
  %55 = fmul float %54, (call float @llvm.fma.f32(float (fmul float %54, %54), float 0x3fb2444f20000000, float 0x3ff9884540000000))
  %56 = fcmp olt float %55, 0x0000000000000000
  %57 = fneg float (call float @llvm.fabs.f32(float %55))
  %58 = fcmp olt float %57, 0xc05a000000000000
  %59 = select i1 %58, float 0x0000000000000000, float (select i1 (fcmp olt float 0x4056400000000000, %57), float 0x4056400000000000, float %57)
  %60 = fsub float (call float @llvm.fmuladd.f32(float %59, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %61 = call float @llvm.fmuladd.f32(float %60, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %60, float 0xbfe62e4000000000, float %59)))
  %62 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %61, float 0x3f81239840000000)), float %61, float 0x3fa5558ae0000000)
  %63 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %62, float %61, float 0x3fc5554920000000)), float %61, float 0x3fdfffffc0000000)
  %64 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %63, float %61, float 0x3ff0000000000000)), float %61, float 0x3ff0000000000000)
  %65 = sub i32 (bitcast float (fadd float %60, 0x4168000000000000) to i32), 1262485250
  %66 = lshr i32 %65, 1
  %67 = select i1 %58, float 0x0000000000000000, float (fmul float (fmul float %64, (bitcast i32 (shl i32 %66, 23) to float)), (bitcast i32 (shl i32 (sub i32 %65, %66), 23) to float))
  %68 = call float @llvm.arithmetic.fence.f32(float (fmul float %54, (fdiv float (select i1 %56, float %67, float 0x3ff0000000000000), (fadd float %67, 0x3ff0000000000000))))
  store i16 (bitcast half (fptrunc float %68 to half) to i16), ptr (getelementptr i16, ptr %4, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head19
after21:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare float @llvm.fmuladd.f32(float, float, float)
declare float @llvm.arithmetic.fence.f32(float)
declare float @llvm.fabs.f32(float)
declare float @llvm.fma.f32(float, float, float)
