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
  %8 = phi i64 [0, %body11], [%9, %after81]
  br i1 (icmp slt i64 %8, 1), label %body18, label %after19
body18:
  %10 = fcmp olt float 0x412e848000000000, (call float @llvm.fabs.f32(float %7))
  %11 = fpext float %7 to double
  %12 = call double @llvm.fmuladd.f64(double %11, double 0x3fe45f306dc9c883, double 0x4338000000000000)
  %13 = trunc i64 (bitcast double %12 to i64) to i32
  %14 = icmp eq i32 (and i32 %13, 2), 0
  %15 = icmp eq i32 (and i32 %13, 1), 0
  %16 = fsub double %12, 0x4338000000000000
  %17 = fptrunc double (call double @llvm.fmuladd.f64(double %16, double 0xbdd0b4611a626331, double (call double @llvm.fmuladd.f64(double %16, double 0xbff921fb54400000, double %11)))) to float
  %18 = fmul float %17, %17
  %19 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0xbf2991bf40000000, float %18, float 0x3f81106c60000000)), float %18, float 0xbfc5555440000000)
  %20 = fmul float %17, (call float @llvm.fmuladd.f32(float %19, float %18, float 0x3ff0000000000000))
  %21 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3ef99e3360000000, float %18, float 0xbf56c0c1e0000000)), float %18, float 0x3fa55554a0000000)
  %22 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %21, float %18, float 0xbfe0000000000000)), float %18, float 0x3ff0000000000000)
  %23 = select i1 %15, float %20, float %22
  %24 = select i1 %14, float %23, float (fneg float %23)
  br i1 %10, label %slow48, label %after49
slow48:
  %25 = select i1 %10, float (call float @sinf(float %7)), float %24
  br label %after49
after49:
  %26 = phi float [%24, %body18], [%25, %slow48]
  %27 = fcmp olt float 0x412e848000000000, (call float @llvm.fabs.f32(float %26))
  %28 = fpext float %26 to double
  %29 = call double @llvm.fmuladd.f64(double %28, double 0x3fe45f306dc9c883, double 0x4338000000000000)
  %30 = add i32 (trunc i64 (bitcast double %29 to i64) to i32), 1
  %31 = icmp eq i32 (and i32 %30, 2), 0
  %32 = icmp eq i32 (and i32 %30, 1), 0
  %33 = fsub double %29, 0x4338000000000000
  %34 = fptrunc double (call double @llvm.fmuladd.f64(double %33, double 0xbdd0b4611a626331, double (call double @llvm.fmuladd.f64(double %33, double 0xbff921fb54400000, double %28)))) to float
  %35 = fmul float %34, %34
  %36 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0xbf2991bf40000000, float %35, float 0x3f81106c60000000)), float %35, float 0xbfc5555440000000)
  %37 = fmul float %34, (call float @llvm.fmuladd.f32(float %36, float %35, float 0x3ff0000000000000))
  %38 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3ef99e3360000000, float %35, float 0xbf56c0c1e0000000)), float %35, float 0x3fa55554a0000000)
  %39 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %38, float %35, float 0xbfe0000000000000)), float %35, float 0x3ff0000000000000)
  %40 = select i1 %32, float %37, float %39
  %41 = select i1 %31, float %40, float (fneg float %40)
  br i1 %27, label %slow80, label %after81
slow80:
  %42 = select i1 %27, float (call float @cosf(float %26)), float %41
  br label %after81
after81:
  %43 = phi float [%41, %after49], [%42, %slow80]
  %44 = fcmp olt float 0x0000000000000000, %43
  %45 = fcmp olt float %43, 0x7ff0000000000000
  %46 = fcmp olt float %43, 0x3810000000000000
  %47 = sub i32 (bitcast float (select i1 %46, float (fmul float %43, 0x4160000000000000), float %43) to i32), 1060439283
  %48 = sitofp i32 (ashr i32 %47, 23) to float
  %49 = select i1 %46, float (fsub float %48, 0x4037000000000000), float %48
  %50 = fsub float (bitcast i32 (add i32 (and i32 %47, 8388607), 1060439283) to float), 0x3ff0000000000000
  %51 = fmul float %50, %50
  %52 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0xbfb383ebc0000000, float %50, float 0x3fc087e600000000)), float %50, float 0xbfc0f4f0e0000000)
  %53 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %52, float %50, float 0x3fc226b2a0000000)), float %50, float 0xbfc5424020000000)
  %54 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %53, float %50, float 0x3fc99a4280000000)), float %50, float 0xbfd0004380000000)
  %55 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %54, float %50, float 0x3fd5555500000000)), float %50, float 0xbfdfffff80000000)
  %56 = fadd float (call float @llvm.fmuladd.f32(float %51, float %55, float (fmul float %49, 0x3eb7f7d1c0000000))), %50
  %57 = select i1 %45, float (call float @llvm.fmuladd.f32(float %49, float 0x3fe62e4000000000, float %56)), float %43
  %58 = select i1 %44, float %57, float (select i1 (fcmp oeq float %43, 0x0000000000000000), float 0xfff0000000000000, float 0x7ff8000000000000)
  %59 = call float @llvm.fabs.f32(float %58)
  %60 = fcmp olt float %59, 0x3fe4000000000000
  %61 = fmul float %58, %58
  %62 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0xbf7750ce20000000, float %61, float 0x3f951f8ce0000000)), float %61, float 0xbfab835a40000000)
  %63 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %62, float %61, float 0x3fc1106f60000000)), float %61, float 0xbfd5555320000000)
  %64 = fmul float %58, (call float @llvm.fmuladd.f32(float %63, float %61, float 0x3ff0000000000000))
  %65 = fmul float (select i1 (fcmp olt float 0x4024000000000000, %59), float 0x4024000000000000, float %59), 0x4000000000000000
  %66 = fsub float (call float @llvm.fmuladd.f32(float %65, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %67 = call float @llvm.fmuladd.f32(float %66, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %66, float 0xbfe62e4000000000, float %65)))
  %68 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %67, float 0x3f81239840000000)), float %67, float 0x3fa5558ae0000000)
  %69 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %68, float %67, float 0x3fc5554920000000)), float %67, float 0x3fdfffffc0000000)
  %70 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %69, float %67, float 0x3ff0000000000000)), float %67, float 0x3ff0000000000000)
  %71 = sub i32 (bitcast float (fadd float %66, 0x4168000000000000) to i32), 1262485250
  %72 = lshr i32 %71, 1
  %73 = fadd float (fmul float (fmul float %70, (bitcast i32 (shl i32 %72, 23) to float)), (bitcast i32 (shl i32 (sub i32 %71, %72), 23) to float)), 0x3ff0000000000000
  %74 = select i1 %60, float %64, float (call float @llvm.copysign.f32(float (fsub float 0x3ff0000000000000, (fdiv float 0x4000000000000000, %73)), float %58))
  %75 = call float @llvm.fabs.f32(float %74)
  %76 = fcmp olt float %75, 0x3ff0000000000000
  %77 = fmul float %74, %74
  %78 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0xbefd120080000000, float %77, float 0xbf3f633b60000000)), float %77, float 0x3f73bf91c0000000)
  %79 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %78, float %77, float 0xbf9b4ce1a0000000)), float %77, float 0x3fbcdfc720000000)
  %80 = fmul float %74, (call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %79, float %77, float 0xbfd81262c0000000)), float %77, float 0x3ff20dd740000000))
  %81 = fsub float (select i1 (fcmp olt float 0x4010000000000000, %75), float 0x4010000000000000, float %75), 0x3ff0000000000000
  %82 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f1596d220000000, float %81, float 0xbf57dd19c0000000)), float %81, float 0x3f834e7440000000)
  %83 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %82, float %81, float 0xbfa51efa60000000)), float %81, float 0xbfeafb4740000000)
  %84 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %83, float %81, float 0xc0051c9880000000)), float %81, float 0xbffd97fc00000000)
  %85 = fsub float (call float @llvm.fmuladd.f32(float %84, float 0x3ff7154760000000, float 0x4168000000000000)), 0x4168000000000000
  %86 = call float @llvm.fmuladd.f32(float %85, float 0xbeb7f7d1c0000000, float (call float @llvm.fmuladd.f32(float %85, float 0xbfe62e4000000000, float %84)))
  %87 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float 0x3f56a4f200000000, float %86, float 0x3f81239840000000)), float %86, float 0x3fa5558ae0000000)
  %88 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %87, float %86, float 0x3fc5554920000000)), float %86, float 0x3fdfffffc0000000)
  %89 = call float @llvm.fmuladd.f32(float (call float @llvm.fmuladd.f32(float %88, float %86, float 0x3ff0000000000000)), float %86, float 0x3ff0000000000000)
  %90 = sub i32 (bitcast float (fadd float %85, 0x4168000000000000) to i32), 1262485250
  %91 = lshr i32 %90, 1
  %92 = fsub float 0x3ff0000000000000, (fmul float (fmul float %89, (bitcast i32 (shl i32 %91, 23) to float)), (bitcast i32 (shl i32 (sub i32 %90, %91), 23) to float))
  store float (select i1 %76, float %80, float (call float @llvm.copysign.f32(float %92, float %74))), ptr (getelementptr float, ptr %4, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head17
after19:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare float @llvm.fabs.f32(float)
declare double @llvm.fmuladd.f64(double, double, double)
declare float @llvm.fmuladd.f32(float, float, float)
declare float @sinf(float)
declare float @cosf(float)
declare float @llvm.copysign.f32(float, float)
