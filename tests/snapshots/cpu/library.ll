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
  %6 = phi i64 [0, %entry], [%7, %after20]
  br i1 (icmp slt i64 %6, 1), label %body14, label %after15
body14:
  br label %head18
head18:
  %8 = phi i64 [0, %body14], [%9, %body19]
  br i1 (icmp slt i64 %8, 1), label %body19, label %after20
body19:
  %10 = load double, ptr (getelementptr double, ptr %3, i64 0), align 1
  %11 = load double, ptr (getelementptr double, ptr %4, i64 0), align 1
  %12 = call double @log10(double (call double @log2(double (call double @log1p(double (call double @log(double (call double @expm1(double (call double @exp(double %10)))))))))))
  %13 = fcmp oeq double %12, %11
  %14 = fadd double %12, 0x3fe62e42fefa39ef
  %15 = select i1 (fcmp uno double %12, %12), double %12, double (select i1 (fcmp ogt double %12, %11), double %12, double %11)
  %16 = select i1 %13, double %14, double (fadd double %15, (call double @log1p(double (call double @exp(double (fneg double (call double @llvm.fabs.f64(double (fsub double %12, %11)))))))))
  %17 = call double @atan(double (call double @acos(double (call double @asin(double (call double @tan(double (call double @cos(double (call double @sin(double %16)))))))))))
  %18 = call double @acosh(double (call double @asinh(double (call double @tanh(double (call double @cosh(double (call double @sinh(double (call double @atan2(double %17, double %11)))))))))))
  %19 = call double @erf(double (call double @pow(double (call double @hypot(double (call double @atanh(double %18)), double %11)), double %11)))
  %20 = fcmp olt double %19, 0x0000000000000000
  %21 = call double @exp(double (fneg double (call double @llvm.fabs.f64(double %19))))
  %22 = fdiv double (select i1 %20, double %21, double 0x3ff0000000000000), (fadd double %21, 0x3ff0000000000000)
  %23 = fdiv double 0x3ff0000000000000, (call double @llvm.sqrt.f64(double (fmul double %22, (fmul double (call double @erfc(double (fmul double %22, 0xbfe6a09e667f3bcd))), 0x3fe0000000000000))))
  store double %23, ptr (getelementptr double, ptr %5, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head18
after20:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
declare double @exp(double)
declare double @expm1(double)
declare double @log(double)
declare double @log1p(double)
declare double @log2(double)
declare double @log10(double)
declare double @llvm.fabs.f64(double)
declare double @sin(double)
declare double @cos(double)
declare double @tan(double)
declare double @asin(double)
declare double @acos(double)
declare double @atan(double)
declare double @atan2(double, double)
declare double @sinh(double)
declare double @cosh(double)
declare double @tanh(double)
declare double @asinh(double)
declare double @acosh(double)
declare double @atanh(double)
declare double @hypot(double, double)
declare double @pow(double, double)
declare double @erf(double)
declare double @erfc(double)
declare double @llvm.sqrt.f64(double)
