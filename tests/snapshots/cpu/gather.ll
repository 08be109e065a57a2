define void @loops_scalars_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
entry:
  %0 = trunc i64 %tile to i32
  %1 = alloca i64
  %2 = alloca i64
  store i64 0, ptr %1
  %3 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 0))
  %4 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 1))
  %5 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 2))
  %6 = load ptr, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 3))
  %7 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 4))
  %8 = load i64, ptr (load ptr, ptr (getelementptr ptr, ptr %arguments, i64 5))
  br label %head22
head22:
  %9 = phi i64 [0, %entry], [%10, %after47]
  br i1 (icmp slt i64 %9, 1), label %body23, label %after24
body23:
  %11 = load i64, ptr (getelementptr i64, ptr %3, i64 0), align 1
  %12 = getelementptr i32, ptr %4, i32 0
  %13 = select i1 (icmp slt i64 %11, 0), i64 (add i64 %11, %7), i64 %11
  %14 = icmp ult i64 %13, %7
  store i32 1, ptr (select i1 (xor i1 %14, -1), ptr %12, ptr %2), align 1
  %15 = select i1 %14, i64 %13, i64 -1
  %16 = bitcast i32 (shl i32 (zext i16 (load i16, ptr (select i1 (icmp ult i64 %15, %7), ptr (getelementptr i16, ptr %5, i64 (mul i64 %15, %8)), ptr %1), align 1) to i32), 16) to float
  br label %head45
head45:
  %17 = phi i64 [0, %body23], [%18, %body46]
  br i1 (icmp slt i64 %17, 1), label %body46, label %after47
body46:
  store i16 (trunc i32 (lshr i32 (bitcast float (select i1 (icmp sle i64 0, %15), float %16, float 0x0000000000000000) to i32), 16) to i16), ptr (getelementptr i16, ptr %6, i64 0), align 1
  %18 = add nsw i64 %17, 1
  br label %head45
after47:
  %10 = add nsw i64 %9, 1
  br label %head22
after24:
  ret void
}
