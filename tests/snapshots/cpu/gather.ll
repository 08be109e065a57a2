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
  %9 = phi i64 [0, %entry], [%10, %after29]
  br i1 (icmp slt i64 %9, 1), label %body23, label %after24
body23:
  br label %head27
head27:
  %11 = phi i64 [0, %body23], [%12, %body28]
  br i1 (icmp slt i64 %11, 1), label %body28, label %after29
body28:
  %13 = load i64, ptr (getelementptr i64, ptr %3, i64 0), align 1
  %14 = getelementptr i32, ptr %4, i32 0
  %15 = select i1 (icmp slt i64 %13, 0), i64 (add i64 %13, %7), i64 %13
  %16 = icmp ult i64 %15, %7
  store i32 1, ptr (select i1 (xor i1 %16, -1), ptr %14, ptr %2), align 1
  %17 = select i1 %16, i64 %15, i64 -1
  %18 = bitcast i32 (shl i32 (zext i16 (load i16, ptr (select i1 (icmp ult i64 %17, %7), ptr (getelementptr i16, ptr %5, i64 (mul i64 %17, %8)), ptr %1), align 1) to i32), 16) to float
  %19 = select i1 (icmp sle i64 0, %17), float %18, float 0x0000000000000000
  %20 = bitcast float %19 to i32
  %21 = trunc i32 (select i1 (fcmp uno float %19, %19), i32 32704, i32 (lshr i32 (add i32 (add i32 %20, 32767), (and i32 (lshr i32 %20, 16), 1)), 16)) to i16
  store i16 %21, ptr (getelementptr i16, ptr %6, i64 0), align 1
  %12 = add nsw i64 %11, 1
  br label %head27
after29:
  %10 = add nsw i64 %9, 1
  br label %head22
after24:
  ret void
}
