; ModuleID = "host"
target triple = "unknown-unknown-unknown"
target datalayout = ""
define i64 @"bucketc_dispatch"(i64 %0, i64 %1)
{
entry:
  %2 = add i64 %0, 48
  %3 = ptrtoint i64* (alloca i64, i32 8) to i64
  %4 = ptrtoint i64* (alloca i64, i32 1) to i64
  %5 = ptrtoint i64* (alloca i64, i32 3) to i64
  %6 = load i64, ptr (inttoptr i64 %1 to ptr)
  %7 = icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)), (load i64, ptr (inttoptr i64 %6 to ptr))
  %8 = icmp ne i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %0, 20) to ptr)) to i64), 73730
  br i1 (or i1 (or i1 %7, %8), (icmp ne i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %0, 16) to ptr)) to i64), 1)), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 -1
entry.endif:
  %9 = load i64, ptr (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %0, 24) to ptr)) to ptr)
  store i64 %9, ptr (inttoptr i64 %3 to ptr)
  br i1 (xor i1 (and i1 (icmp sge i64 %9, 1), (icmp sle i64 %9, 4096)), -1), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  ret i64 -1
entry.endif.endif:
  %10 = icmp eq i64 %9, %9
  %11 = add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), (load i64, ptr (inttoptr i64 (add i64 %0, 40) to ptr))
  %12 = xor i1 (and i1 (and i1 %10, (icmp eq i64 (and i64 %11, 3), 0)), (or i1 (icmp eq i64 %9, 0), (icmp ne i64 %11, 0))), -1
  br i1 %12, label %"entry.endif.endif.if", label %"entry.endif.endif.endif"
entry.endif.endif.if:
  ret i64 -1
entry.endif.endif.endif:
  store i64 %11, ptr (inttoptr i64 (add i64 %3, 32) to ptr)
  %13 = select  i1 (icmp sgt i64 %9, 1), i64 (load i64, ptr (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)) to ptr)), i64 1
  store i64 %13, ptr (inttoptr i64 (add i64 %3, 40) to ptr)
  %14 = mul i64 %13, %9
  %15 = fcmp ogt double (fmul double 0x3ff0000000000000, (sitofp i64 (select  i1 (icmp sgt i64 %9, 1), i64 %9, i64 1) to double)), 0x4390000000000000
  br i1 %15, label %"entry.endif.endif.endif.if", label %"entry.endif.endif.endif.endif"
entry.endif.endif.endif.if:
  ret i64 -3
entry.endif.endif.endif.endif:
  store i64 0, ptr (inttoptr i64 (add i64 %5, 8) to ptr)
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %1, 16) to ptr)), 0), label %"entry.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.else"
entry.endif.endif.endif.endif.if:
  store i64 %9, ptr (inttoptr i64 %4 to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %2, 16) to ptr)
  store i64 %4, ptr (inttoptr i64 (add i64 %2, 24) to ptr)
  %16 = icmp ne i64 (call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %1, 24) to ptr)) to i64 (i64, i64, i64)*)(i64 %1, i64 0, i64 %2)), 0
  br i1 %16, label %"entry.endif.endif.endif.endif.if.if", label %"entry.endif.endif.endif.endif.if.endif"
entry.endif.endif.endif.endif.else:
  %17 = icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %2, 8) to ptr)), (load i64, ptr (inttoptr i64 %6 to ptr))
  %18 = icmp ne i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %2, 20) to ptr)) to i64), 73730
  %19 = or i1 (or i1 %17, %18), (icmp ne i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %2, 16) to ptr)) to i64), 1)
  br i1 %19, label %"entry.endif.endif.endif.endif.else.if", label %"entry.endif.endif.endif.endif.else.endif"
entry.endif.endif.endif.endif.endif:
  %20 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 0, ptr (inttoptr i64 %20 to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %6, 32) to ptr)), ptr (inttoptr i64 (add i64 %3, 8) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %3, 24) to ptr)
  %21 = call i64 @"choose_0"(i64 %3)
  br i1 (icmp slt i64 %21, 0), label %"entry.endif.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.if.if:
  ret i64 -5
entry.endif.endif.endif.endif.if.endif:
  store i64 (load i64, ptr (inttoptr i64 %2 to ptr)), ptr (inttoptr i64 (add i64 %3, 48) to ptr)
  store i64 1, ptr (inttoptr i64 (add i64 %3, 56) to ptr)
  br label %"entry.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.else.if:
  ret i64 -1
entry.endif.endif.endif.endif.else.endif:
  %22 = load i64, ptr (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)) to ptr)
  %23 = icmp eq i64 %22, %9
  %24 = add i64 (load i64, ptr (inttoptr i64 %2 to ptr)), (load i64, ptr (inttoptr i64 (add i64 %2, 40) to ptr))
  %25 = xor i1 (and i1 (and i1 %23, (icmp eq i64 (and i64 %24, 3), 0)), (or i1 (icmp eq i64 %22, 0), (icmp ne i64 %24, 0))), -1
  br i1 %25, label %"entry.endif.endif.endif.endif.else.endif.if", label %"entry.endif.endif.endif.endif.else.endif.endif"
entry.endif.endif.endif.endif.else.endif.if:
  ret i64 -1
entry.endif.endif.endif.endif.else.endif.endif:
  store i64 %24, ptr (inttoptr i64 (add i64 %3, 48) to ptr)
  %26 = select  i1 (icmp sgt i64 %22, 1), i64 (load i64, ptr (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 32) to ptr)) to ptr)), i64 1
  store i64 %26, ptr (inttoptr i64 (add i64 %3, 56) to ptr)
  %27 = mul i64 %26, %22
  %28 = ptrtoint i64* (alloca i64, i32 4) to i64
  %29 = add i64 (mul i64 %9, %13), (mul i64 %13, -1)
  %30 = select  i1 (icmp slt i64 %29, 0), i64 %29, i64 0
  %31 = add i64 (mul i64 %30, 4), %11
  store i64 %31, ptr (inttoptr i64 %28 to ptr)
  %32 = zext i1 (icmp slt i64 0, %9) to i64
  %33 = add i64 (mul i64 (mul i64 %9, %13), -1), %13
  %34 = add i64 (add i64 (add i64 (mul i64 (mul i64 %32, (select  i1 (icmp sgt i64 %33, %29), i64 %33, i64 %29)), 4), (mul i64 %32, 4)), (mul i64 %30, 4)), %11
  store i64 %34, ptr (inttoptr i64 (add i64 %28, 8) to ptr)
  %35 = add i64 (mul i64 %9, %26), (mul i64 %26, -1)
  %36 = select  i1 (icmp slt i64 %35, 0), i64 %35, i64 0
  store i64 (add i64 (mul i64 %36, 4), %24), ptr (inttoptr i64 (add i64 %28, 16) to ptr)
  %37 = add i64 (mul i64 (mul i64 %9, %26), -1), %26
  %38 = add i64 (add i64 (add i64 (mul i64 (mul i64 %32, (select  i1 (icmp sgt i64 %37, %35), i64 %37, i64 %35)), 4), (mul i64 %32, 4)), (mul i64 %36, 4)), %24
  store i64 %38, ptr (inttoptr i64 (add i64 %28, 24) to ptr)
  %39 = and i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %1, 16) to ptr)), 1), (icmp ne i64 %26, 1)
  br i1 %39, label %"entry.endif.endif.endif.endif.else.endif.endif.if", label %"entry.endif.endif.endif.endif.else.endif.endif.endif"
entry.endif.endif.endif.endif.else.endif.endif.if:
  ret i64 -2
entry.endif.endif.endif.endif.else.endif.endif.endif:
  %40 = call i64 @"count_overlaps"(i64 %28, i64 (add i64 %28, 16), i64 1)
  %41 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 0, ptr (inttoptr i64 %41 to ptr)
  %42 = ptrtoint [1 x i64]* @"table" to i64
  br label %"head"
head:
  %43 = phi  i64 [0, %"entry.endif.endif.endif.endif.else.endif.endif.endif"], [%44, %"body"]
  br i1 (icmp slt i64 %43, 1), label %"body", label %"after"
body:
  %45 = add i64 %3, (load i64, ptr (inttoptr i64 (add i64 %42, (mul i64 %43, 8)) to ptr))
  %46 = icmp eq i64 (load i64, ptr (inttoptr i64 %45 to ptr)), %11
  %47 = add i64 (load i64, ptr (inttoptr i64 %41 to ptr)), (zext i1 (and i1 %46, (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %45, 8) to ptr)), %13)) to i64)
  store i64 %47, ptr (inttoptr i64 %41 to ptr)
  %44 = add i64 %43, 1
  br label %"head"
after:
  %48 = icmp sgt i64 %40, (load i64, ptr (inttoptr i64 %41 to ptr))
  store i64 %31, ptr (inttoptr i64 %5 to ptr)
  store i64 (select  i1 %48, i64 (sub i64 %34, %31), i64 0), ptr (inttoptr i64 (add i64 %5, 8) to ptr)
  br label %"entry.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.endif.if:
  ret i64 %21
entry.endif.endif.endif.endif.endif.endif:
  %49 = load i64, ptr (inttoptr i64 (add i64 %3, 24) to ptr)
  store i64 %49, ptr (inttoptr i64 (add i64 %3, 24) to ptr)
  %50 = add i64 %49, 255
  %51 = ashr i64 %50, 8
  %52 = and i64 %50, 255
  %53 = mul i64 %51, 256
  %54 = load i64, ptr (inttoptr i64 %5 to ptr)
  %55 = load i64, ptr (inttoptr i64 (add i64 %5, 8) to ptr)
  store i64 (add i64 %53, (and i64 %54, 255)), ptr (inttoptr i64 (add i64 %5, 16) to ptr)
  %56 = add i64 %53, (select  i1 (icmp sgt i64 %55, 0), i64 (and i64 (add i64 %55, 512), -256), i64 0)
  %57 = icmp ne i64 (call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)) to i64 (i64, i64, i64)*)(i64 %1, i64 %56, i64 0)), 0
  br i1 %57, label %"entry.endif.endif.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.endif.endif.if:
  ret i64 -5
entry.endif.endif.endif.endif.endif.endif.endif:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %1, 48) to ptr)), ptr (inttoptr i64 (add i64 %3, 16) to ptr)
  %58 = atomicrmw add i64* (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %6, 24) to ptr)), (mul i64 0, 8)) to i64*), i64 1 monotonic
  %59 = load i64, ptr (inttoptr i64 (add i64 %1, 48) to ptr)
  %60 = icmp sgt i64 (load i64, ptr (inttoptr i64 (add i64 %5, 8) to ptr)), 0
  br i1 %60, label %"entry.endif.endif.endif.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.endif.endif.endif.if:
  %61 = load i64, ptr (inttoptr i64 %5 to ptr)
  %62 = add i64 %59, (load i64, ptr (inttoptr i64 (add i64 %5, 16) to ptr))
  %63 = load i64, ptr (inttoptr i64 (add i64 %5, 8) to ptr)
  %64 = load i64, ptr (inttoptr i64 (add i64 %1, 8) to ptr)
  %65 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %6, 48) to ptr)) to i32 (i64, i64, i64, i64)*)(i64 %62, i64 %61, i64 %63, i64 %64)) to i64
  br i1 (icmp ne i64 %65, 0), label %"entry.endif.endif.endif.endif.endif.endif.endif.if.if", label %"entry.endif.endif.endif.endif.endif.endif.endif.if.endif"
entry.endif.endif.endif.endif.endif.endif.endif.endif:
  %66 = atomicrmw add i64* (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %6, 24) to ptr)), (mul i64 (add i64 %21, 1), 8)) to i64*), i64 1 monotonic
  %67 = call i64 @"run_0"(i64 %3, i64 %1, i64 %21)
  br i1 (icmp ne i64 %67, 0), label %"entry.endif.endif.endif.e...if", label %"entry.endif.endif.endif.e...endif"
entry.endif.endif.endif.endif.endif.endif.endif.if.if:
  ret i64 %65
entry.endif.endif.endif.endif.endif.endif.endif.if.endif:
  store i64 (add i64 %62, (sub i64 %11, %61)), ptr (inttoptr i64 (add i64 %3, 32) to ptr)
  br label %"entry.endif.endif.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.e...if:
  ret i64 %67
entry.endif.endif.endif.e...endif:
  %68 = icmp ne i64 (load i64, ptr (inttoptr i64 %20 to ptr)), 0
  %69 = sub i64 -5, (load i64, ptr (inttoptr i64 %20 to ptr))
  br i1 %68, label %"entry.endif.endif.endif.e...endif.if", label %"entry.endif.endif.endif.e...endif.endif"
entry.endif.endif.endif.e...endif.if:
  ret i64 %69
entry.endif.endif.endif.e...endif.endif:
  ret i64 0
}
define internal i64 @"count_overlaps"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = ptrtoint i64* (alloca i64, i32 1) to i64
  %4 = load i64, ptr (inttoptr i64 %0 to ptr)
  %5 = load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  store i64 0, ptr (inttoptr i64 %3 to ptr)
  br label %"head"
head:
  %6 = phi  i64 [0, %"entry"], [%7, %"body"]
  br i1 (icmp slt i64 %6, %2), label %"body", label %"after"
body:
  %8 = add i64 %1, (mul i64 %6, 16)
  %9 = select  i1 (icmp sgt i64 %4, (load i64, ptr (inttoptr i64 %8 to ptr))), i64 %4, i64 (load i64, ptr (inttoptr i64 %8 to ptr))
  %10 = and i1 (icmp slt i64 %9, %5), (icmp slt i64 %9, (load i64, ptr (inttoptr i64 (add i64 %8, 8) to ptr)))
  store i64 (add i64 (load i64, ptr (inttoptr i64 %3 to ptr)), (zext i1 %10 to i64)), ptr (inttoptr i64 %3 to ptr)
  %7 = add i64 %6, 1
  br label %"head"
after:
  ret i64 (load i64, ptr (inttoptr i64 %3 to ptr))
}
@"table" = private constant [1 x i64] [i64 48]
define internal i64 @"launch"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9)
{
entry:
  br i1 (icmp eq i64 %2, 0), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 0
entry.endif:
  %10 = ptrtoint i64* (alloca i64, i32 7) to i64
  %11 = ptrtoint i64* (alloca i64, i32 18) to i64
  %12 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 (add i64 %7, %9), 8), 7), 3)) to i64
  br label %"head"
head:
  %13 = phi  i64 [0, %"entry.endif"], [%14, %"body"]
  br i1 (icmp slt i64 %13, %7), label %"body", label %"after"
body:
  store i64 (add i64 %6, (mul i64 (mul i64 %13, 8), 1)), ptr (inttoptr i64 (add i64 %12, (mul i64 %13, 8)) to ptr)
  %14 = add i64 %13, 1
  br label %"head"
after:
  br label %"head.1"
head.1:
  %15 = phi  i64 [0, %"after"], [%16, %"body.1"]
  br i1 (icmp slt i64 %15, %9), label %"body.1", label %"after.1"
body.1:
  store i64 (add i64 %8, (mul i64 (mul i64 %15, 128), 1)), ptr (inttoptr i64 (add i64 %12, (mul i64 (add i64 %7, %15), 8)) to ptr)
  %16 = add i64 %15, 1
  br label %"head.1"
after.1:
  %17 = load i64, ptr (inttoptr i64 %0 to ptr)
  %18 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %17, 8) to ptr)), (mul i64 %1, 8)) to ptr)
  store i32 (trunc i64 %2 to i32), ptr (inttoptr i64 %10 to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %10, 4) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %10, 8) to ptr)
  store i32 (trunc i64 %3 to i32), ptr (inttoptr i64 (add i64 %10, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %10, 16) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %10, 20) to ptr)
  store i32 (trunc i64 %5 to i32), ptr (inttoptr i64 (add i64 %10, 24) to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)), ptr (inttoptr i64 (add i64 %10, 32) to ptr)
  store i64 %11, ptr (inttoptr i64 (add i64 %10, 40) to ptr)
  store i64 6, ptr (inttoptr i64 %11 to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %11, 8) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %11, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %11, 16) to ptr)
  %19 = add i64 %11, 72
  store i64 4, ptr (inttoptr i64 %19 to ptr)
  store i32 (trunc i64 %4 to i32), ptr (inttoptr i64 (add i64 %19, 8) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %19, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %19, 16) to ptr)
  store i32 (trunc i64 (select  i1 (icmp eq i64 %4, 0), i64 1, i64 2) to i32), ptr (inttoptr i64 (add i64 %10, 48) to ptr)
  ret i64 (sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %17, 40) to ptr)) to i32 (i64, i64, i64, i64)*)(i64 %10, i64 %18, i64 %12, i64 0)) to i64)
}
define internal i64 @"choose_0"(i64 %0)
{
entry:
  %1 = and i1 (icmp eq i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 56) to ptr)), -1), 0), (icmp eq i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 40) to ptr)), -1), 0)
  %2 = zext i1 %1 to i64
  %3 = load i64, ptr (inttoptr i64 (add i64 %0, 48) to ptr)
  %4 = ashr i64 %3, 4
  %5 = icmp eq i64 (and i64 %3, 15), 0
  %6 = load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)
  %7 = ashr i64 %6, 4
  %8 = zext i1 (and i1 %5, (icmp eq i64 (and i64 %6, 15), 0)) to i64
  %9 = icmp sge i64 %2, 1
  %10 = icmp sge i64 %8, 1
  %11 = load i64, ptr (inttoptr i64 %0 to ptr)
  %12 = ashr i64 %11, 2
  %13 = and i64 %11, 3
  br i1 (and i1 (and i1 %9, %10), (icmp sle i64 %13, 0)), label %"entry.if", label %"entry.endif"
entry.if:
  %14 = add i64 %11, 511
  %15 = ashr i64 %14, 9
  %16 = and i64 %14, 511
  br i1 (icmp sge i64 %15, 2147483648), label %"entry.if.if", label %"entry.if.endif"
entry.endif:
  %17 = icmp sle i64 %2, 0
  %18 = or i1 (or i1 %17, (and i1 (icmp sge i64 %2, 1), (icmp sle i64 %8, 0))), (and i1 (and i1 (icmp sge i64 %2, 1), (icmp sge i64 %8, 1)), (icmp sge i64 %13, 1))
  br i1 %18, label %"entry.endif.if", label %"entry.endif.endif"
entry.if.if:
  ret i64 -3
entry.if.endif:
  ret i64 0
entry.endif.if:
  %19 = add i64 %11, 127
  %20 = ashr i64 %19, 7
  %21 = and i64 %19, 127
  br i1 (icmp sge i64 %20, 2147483648), label %"entry.endif.if.if", label %"entry.endif.if.endif"
entry.endif.endif:
  ret i64 -4
entry.endif.if.if:
  ret i64 -3
entry.endif.if.endif:
  ret i64 1
}
define internal i64 @"run_0"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = ptrtoint i64* (alloca i64, i32 5) to i64
  switch i64 %2, label %"no_bucket" [i64 0, label %"flat_vectors_x1" i64 1, label %"flat_strided_x1"]
no_bucket:
  ret i64 -4
flat_vectors_x1:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)), ptr (inttoptr i64 %3 to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 48) to ptr)), ptr (inttoptr i64 (add i64 %3, 8) to ptr)
  %4 = load i64, ptr (inttoptr i64 %0 to ptr)
  %5 = ashr i64 %4, 2
  %6 = and i64 %4, 3
  store i64 %5, ptr (inttoptr i64 (add i64 %3, 16) to ptr)
  %7 = add i64 %4, 511
  %8 = ashr i64 %7, 9
  %9 = and i64 %7, 511
  %10 = call i64 @"launch"(i64 %1, i64 0, i64 %8, i64 128, i64 0, i64 0, i64 %3, i64 3, i64 0, i64 0)
  br i1 (icmp ne i64 %10, 0), label %"flat_vectors_x1.if", label %"flat_vectors_x1.endif"
flat_vectors_x1.if:
  ret i64 %10
flat_vectors_x1.endif:
  ret i64 0
flat_strided_x1:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)), ptr (inttoptr i64 %3 to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 48) to ptr)), ptr (inttoptr i64 (add i64 %3, 8) to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 40) to ptr)), ptr (inttoptr i64 (add i64 %3, 16) to ptr)
  %11 = load i64, ptr (inttoptr i64 %0 to ptr)
  store i64 %11, ptr (inttoptr i64 (add i64 %3, 24) to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 56) to ptr)), ptr (inttoptr i64 (add i64 %3, 32) to ptr)
  %12 = add i64 %11, 127
  %13 = ashr i64 %12, 7
  %14 = and i64 %12, 127
  %15 = call i64 @"launch"(i64 %1, i64 1, i64 %13, i64 128, i64 0, i64 0, i64 %3, i64 5, i64 0, i64 0)
  br i1 (icmp ne i64 %15, 0), label %"flat_strided_x1.if", label %"flat_strided_x1.endif"
flat_strided_x1.if:
  ret i64 %15
flat_strided_x1.endif:
  ret i64 0
}
