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
  %7 = load double, ptr (getelementptr double, ptr %3, i64 0), align 1
  br label %head17
head17:
  %8 = phi i64 [0, %body11], [%9, %body18]
  br i1 (icmp slt i64 %8, 1), label %body18, label %after19
body18:
  store double (call double @exp2(double %7)), ptr (getelementptr double, ptr %4, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head17
after19:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare double @exp2(double)
