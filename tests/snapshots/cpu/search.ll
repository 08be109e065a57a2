define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  br label %head22
head22:
  %9 = phi i64 [0, %entry], [%10, %after31]
  br i1 (icmp slt i64 %9, 1), label %body23, label %after24
body23:
  %11 = load float, ptr (getelementptr float, ptr %3, i64 0), align 1
  br label %head29
head29:
  %12 = phi i64 [0, %body23], [%13, %after36]
  br i1 (icmp slt i64 %12, 1), label %body30, label %after31
body30:
  br label %head34
head34:
  %14 = phi i64 [0, %body30], [%15, %body35]
  %16 = phi i64 [0, %body30], [%17, %body35]
  br i1 (icmp slt i64 %14, %6), label %body35, label %after36
body35:
  %18 = add i64 %16, (shl i64 1, (add i64 (sub i64 %6, %14), -1))
  %19 = add i64 %18, -1
  %20 = load float, ptr (select i1 (icmp ult i64 %19, %8), ptr (getelementptr float, ptr %4, i64 (mul i64 %19, %7)), ptr %1), align 1
  %15 = add nsw i64 %14, 1
  %17 = select i1 (and i1 (or i1 (fcmp olt float %20, %11), (and i1 (fcmp oeq float %20, %20), (xor i1 (fcmp oeq float %11, %11), -1))), (icmp sle i64 %18, %8)), i64 %18, i64 %16
  br label %head34
after36:
  store i64 %16, ptr (getelementptr i64, ptr %5, i64 0), align 1
  %13 = add nsw i64 %12, 1
  br label %head29
after31:
  %10 = add nsw i64 %9, 1
  br label %head22
after24:
  ret void
}
