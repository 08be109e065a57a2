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
  store double (call double @exp2(double (load double, ptr (getelementptr double, ptr %3, i64 0), align 1))), ptr (getelementptr double, ptr %4, i64 0), align 1
  %8 = add nsw i64 %7, 1
  br label %head15
after17:
  %6 = add nsw i64 %5, 1
  br label %head10
after12:
  ret void
}
declare double @exp2(double)
