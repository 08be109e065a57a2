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
  %10 = icmp ne i8 (load i8, ptr (getelementptr i8, ptr %3, i64 0), align 1), zeroinitializer
  %11 = icmp ne i8 (load i8, ptr (getelementptr i8, ptr %4, i64 0), align 1), zeroinitializer
  store i8 (zext i1 (and i1 (or i1 (xor i1 (xor i1 %10, -1), %11), %11), %11) to i8), ptr (getelementptr i8, ptr %5, i64 0), align 1
  %9 = add nsw i64 %8, 1
  br label %head18
after20:
  %7 = add nsw i64 %6, 1
  br label %head13
after15:
  ret void
}
