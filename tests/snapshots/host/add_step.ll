; ModuleID = "batching"
target triple = "unknown-unknown-unknown"
target datalayout = ""
define internal i64 @"meeting"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5)
{
entry:
  br i1 (icmp sge i64 %1, %2), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 0
entry.endif:
  %6 = load i64, ptr (inttoptr i64 %0 to ptr)
  br label %"head"
head:
  %7 = phi  i64 [0, %"entry.endif"], [%8, %"body.endif"]
  br i1 (icmp slt i64 %7, %6), label %"body", label %"after"
body:
  %9 = add i64 %0, (mul i64 %7, 8)
  %10 = load i64, ptr (inttoptr i64 (add i64 %9, 8) to ptr)
  %11 = load i64, ptr (inttoptr i64 (add i64 %9, 4104) to ptr)
  %12 = load i64, ptr (inttoptr i64 (add i64 %9, 8200) to ptr)
  %13 = load i64, ptr (inttoptr i64 (add i64 %9, 12296) to ptr)
  br i1 (and i1 (icmp slt i64 %10, %2), (icmp slt i64 %1, %11)), label %"body.if", label %"body.endif", !prof !0
after:
  ret i64 0
body.if:
  %14 = icmp eq i64 %10, %1
  %15 = icmp eq i64 %12, %3
  %16 = icmp ne i64 %12, 0
  store i64 (or i64 (load i64, ptr (inttoptr i64 %4 to ptr)), %13), ptr (inttoptr i64 %4 to ptr)
  store i64 (or i64 (load i64, ptr (inttoptr i64 %5 to ptr)), (select  i1 (and i1 (and i1 %14, %15), %16), i64 0, i64 %13)), ptr (inttoptr i64 %5 to ptr)
  br label %"body.endif"
body.endif:
  %8 = add i64 %7, 1
  br label %"head"
}
define i64 @"bucketc_add_step"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6, i64 %7)
{
entry:
  %8 = add i64 %0, 4152
  %9 = add i64 %0, 20544
  %10 = load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  %11 = load i64, ptr (inttoptr i64 (add i64 %0, 4112) to ptr)
  %12 = ptrtoint i64* (alloca i64, i32 2) to i64
  %13 = add i64 (add i64 %11, %4), 2
  %14 = icmp sgt i64 (add i64 (load i64, ptr (inttoptr i64 %8 to ptr)), %7), 512
  %15 = icmp sgt i64 (add i64 (load i64, ptr (inttoptr i64 %9 to ptr)), %7), 512
  %16 = or i1 (or i1 (or i1 %14, %15), (icmp eq i64 %10, 64)), (icmp sgt i64 %13, (load i64, ptr (inttoptr i64 (add i64 %0, 4096) to ptr)))
  br i1 %16, label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 1
entry.endif:
  %17 = shl i64 1, %10
  %18 = add i64 %12, 8
  store i64 0, ptr (inttoptr i64 %12 to ptr)
  store i64 0, ptr (inttoptr i64 %18 to ptr)
  br label %"head"
head:
  %19 = phi  i64 [0, %"entry.endif"], [%20, %"body.endif"]
  br i1 (icmp slt i64 %19, %7), label %"body", label %"after"
body:
  %21 = add i64 %6, (mul i64 %19, 16)
  %22 = sext i32 (load i32, ptr (inttoptr i64 %21 to ptr)) to i64
  %23 = icmp ne i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %21, 4) to ptr)) to i64), 0
  %24 = load i64, ptr (inttoptr i64 (add i64 %5, %22) to ptr)
  %25 = load i64, ptr (inttoptr i64 (add i64 %5, (add i64 %22, 8)) to ptr)
  %26 = load i64, ptr (inttoptr i64 (add i64 %21, 8) to ptr)
  %27 = call i64 @"meeting"(i64 %9, i64 %24, i64 %25, i64 %26, i64 %12, i64 %18)
  br i1 %23, label %"body.if", label %"body.endif"
after:
  store i64 (and i64 (load i64, ptr (inttoptr i64 %12 to ptr)), (xor i64 %17, -1)), ptr (inttoptr i64 %12 to ptr)
  %28 = add i64 (add i64 %0, 16), (mul i64 %10, 8)
  store i16 (trunc i64 %11 to i16), ptr (inttoptr i64 (add i64 %28, 4) to ptr)
  store i16 (trunc i64 0 to i16), ptr (inttoptr i64 (add i64 %28, 6) to ptr)
  %29 = load i64, ptr (inttoptr i64 %12 to ptr)
  %30 = load i64, ptr (inttoptr i64 %18 to ptr)
  %31 = load i64, ptr (inttoptr i64 (add i64 %0, 4104) to ptr)
  %32 = load i64, ptr (inttoptr i64 (add i64 %0, 4120) to ptr)
  %33 = add i64 %0, 4136
  %34 = add i64 %0, 4144
  %35 = select  i1 (icmp slt i64 %2, %31), i64 %2, i64 %31
  %36 = icmp eq i64 %35, 1
  store i64 (or i64 (load i64, ptr (inttoptr i64 %34 to ptr)), (select  i1 %36, i64 %17, i64 0)), ptr (inttoptr i64 %34 to ptr)
  %37 = and i64 %29, (or i64 (xor i64 %30, -1), (select  i1 %36, i64 (load i64, ptr (inttoptr i64 %34 to ptr)), i64 0))
  %38 = and i64 (and i64 %37, (load i64, ptr (inttoptr i64 %33 to ptr))), (add i64 %17, -1)
  %39 = sub i64 63, (call i64 @"llvm.ctlz.i64"(i64 (or i64 %38, 1), i1 0))
  %40 = add i64 (add i64 %0, 16), (mul i64 %39, 8)
  store i16 (trunc i64 %35 to i16), ptr (inttoptr i64 (add i64 %28, 2) to ptr)
  br i1 (and i1 (icmp ne i64 %38, 0), (icmp eq i64 (sext i16 (load i16, ptr (inttoptr i64 (add i64 %40, 2) to ptr)) to i64), %35)), label %"after.if", label %"after.else"
body.if:
  %41 = call i64 @"meeting"(i64 %8, i64 %24, i64 %25, i64 %26, i64 %12, i64 %18)
  br label %"body.endif"
body.endif:
  %42 = select  i1 %23, i64 %9, i64 %8
  %43 = load i64, ptr (inttoptr i64 %42 to ptr)
  store i64 %24, ptr (inttoptr i64 (add i64 (add i64 %42, 8), (mul i64 %43, 8)) to ptr)
  store i64 %25, ptr (inttoptr i64 (add i64 (add i64 %42, 4104), (mul i64 %43, 8)) to ptr)
  store i64 %26, ptr (inttoptr i64 (add i64 (add i64 %42, 8200), (mul i64 %43, 8)) to ptr)
  store i64 %17, ptr (inttoptr i64 (add i64 (add i64 %42, 12296), (mul i64 %43, 8)) to ptr)
  store i64 (add i64 %43, 1), ptr (inttoptr i64 %42 to ptr)
  %20 = add i64 %19, 1
  br label %"head"
after.if:
  store i16 (trunc i64 (sext i16 (load i16, ptr (inttoptr i64 %40 to ptr)) to i64) to i16), ptr (inttoptr i64 %28 to ptr)
  store i64 (and i64 (load i64, ptr (inttoptr i64 %33 to ptr)), (xor i64 (shl i64 1, %39), -1)), ptr (inttoptr i64 %33 to ptr)
  br label %"after.endif"
after.else:
  store i16 (trunc i64 (urem i64 %32, %31) to i16), ptr (inttoptr i64 %28 to ptr)
  store i64 (add i64 %32, %35), ptr (inttoptr i64 (add i64 %0, 4120) to ptr)
  br label %"after.endif"
after.endif:
  store i64 (or i64 (load i64, ptr (inttoptr i64 %33 to ptr)), %17), ptr (inttoptr i64 %33 to ptr)
  %44 = select  i1 (icmp eq i64 (load i64, ptr (inttoptr i64 %12 to ptr)), 0), i64 0, i64 %10
  br label %"head.1"
head.1:
  %45 = phi  i64 [0, %"after.endif"], [%46, %"body.1.endif"]
  br i1 (icmp slt i64 %45, %44), label %"body.1", label %"after.1"
body.1:
  %47 = shl i64 1, %45
  %48 = add i64 (add i64 %0, 16), (mul i64 %45, 8)
  %49 = icmp eq i64 (sext i16 (load i16, ptr (inttoptr i64 %28 to ptr)) to i64), (sext i16 (load i16, ptr (inttoptr i64 %48 to ptr)) to i64)
  %50 = icmp eq i64 (sext i16 (load i16, ptr (inttoptr i64 (add i64 %28, 2) to ptr)) to i64), (sext i16 (load i16, ptr (inttoptr i64 (add i64 %48, 2) to ptr)) to i64)
  store i64 (and i64 (load i64, ptr (inttoptr i64 %12 to ptr)), (xor i64 (select  i1 (and i1 %49, %50), i64 (and i64 %47, %37), i64 0), -1)), ptr (inttoptr i64 %12 to ptr)
  br i1 (icmp ne i64 (and i64 (load i64, ptr (inttoptr i64 %12 to ptr)), %47), 0), label %"body.1.if", label %"body.1.endif"
after.1:
  %51 = add i64 %0, 4128
  store i64 (or i64 (load i64, ptr (inttoptr i64 %51 to ptr)), (load i64, ptr (inttoptr i64 %12 to ptr))), ptr (inttoptr i64 %51 to ptr)
  %52 = add i64 %0, (add i64 (mul i64 %11, 8), 528)
  store i64 (load i64, ptr (inttoptr i64 %12 to ptr)), ptr (inttoptr i64 %52 to ptr)
  store i64 (or i64 %2, (shl i64 %1, 32)), ptr (inttoptr i64 (add i64 %52, 8) to ptr)
  br label %"head.2"
body.1.if:
  store i16 (trunc i64 1 to i16), ptr (inttoptr i64 (add i64 %48, 6) to ptr)
  br label %"body.1.endif"
body.1.endif:
  %46 = add i64 %45, 1
  br label %"head.1"
head.2:
  %53 = phi  i64 [0, %"after.1"], [%54, %"body.2"]
  br i1 (icmp slt i64 %53, %4), label %"body.2", label %"after.2"
body.2:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %3, (mul i64 %53, 8)) to ptr)), ptr (inttoptr i64 (add i64 %52, (mul i64 (add i64 %53, 2), 8)) to ptr)
  %54 = add i64 %53, 1
  br label %"head.2"
after.2:
  store i64 %13, ptr (inttoptr i64 (add i64 %0, 4112) to ptr)
  store i64 (add i64 %10, 1), ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  ret i64 0
}
declare i64 @"llvm.ctlz.i64"(i64 %0, i1 %1)
!0 = !{ !"branch_weights", i32 1, i32 99 }
