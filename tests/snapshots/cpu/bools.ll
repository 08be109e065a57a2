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
  %6 = phi i64 [0, %entry], [%7, %after26]
  br i1 (icmp slt i64 %6, 1), label %body14, label %after15
body14:
  %8 = icmp ne i8 (load i8, ptr (getelementptr i8, ptr %3, i64 0), align 1), zeroinitializer
  %9 = icmp ne i8 (load i8, ptr (getelementptr i8, ptr %4, i64 0), align 1), zeroinitializer
  br label %head24
head24:
  %10 = phi i64 [0, %body14], [%11, %body25]
  br i1 (icmp slt i64 %10, 1), label %body25, label %after26
body25:
  store i8 (zext i1 (and i1 (or i1 (xor i1 (xor i1 %8, -1), %9), %9), %9) to i8), ptr (getelementptr i8, ptr %5, i64 0), align 1
  %11 = add nsw i64 %10, 1
  br label %head24
after26:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
