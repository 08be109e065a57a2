; ModuleID = "host"
target triple = "unknown-unknown-unknown"
target datalayout = ""
define i64 @"call"(i64 %0)
{
entry:
  store i64 0, ptr (inttoptr i64 (add i64 %0, 64) to ptr)
  %1 = call i64 @"begin_tape"(i64 %0)
  %2 = load i64, ptr (inttoptr i64 (add i64 %0, 64) to ptr)
  br i1 (icmp ne i64 %2, 0), label %"entry.if", label %"entry.endif"
entry.if:
  %3 = add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 96) to ptr)), (load i64, ptr (inttoptr i64 (add i64 %2, 104) to ptr))
  store i64 0, ptr (inttoptr i64 (add i64 %3, 24) to ptr)
  ; ... 8 more of the last 1 lines: 6d109d26
  %4 = mul i64 5, 8
  %5 = mul i64 6, 128
  %6 = add i64 %3, 96
  %7 = mul i64 %4, 7
  %8 = call i64 @"memcpy"(i64 %6, i64 0, i64 %7)
  %9 = add i64 96, %7
  %10 = add i64 %3, %9
  %11 = mul i64 %5, 7
  %12 = call i64 @"memcpy"(i64 %10, i64 0, i64 %11)
  %13 = add i64 %9, %11
  store i64 %13, ptr (inttoptr i64 (add i64 %3, 16) to ptr)
  %14 = mul i64 (add i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 120) to ptr)), 0), (shl i64 3, 32)), -7046029254386353131
  store i64 (xor i64 %14, (lshr i64 %14, 29)), ptr (inttoptr i64 (add i64 %2, 120) to ptr)
  store i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 104) to ptr)), %13), ptr (inttoptr i64 (add i64 %2, 104) to ptr)
  store i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 112) to ptr)), 1), ptr (inttoptr i64 (add i64 %2, 112) to ptr)
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %2, 80) to ptr)), 0), label %"entry.if.if", label %"entry.if.endif"
entry.endif:
  %15 = call i64 @"end_tape"(i64 %0)
  br i1 (icmp ne i64 %15, 0), label %"entry.endif.if", label %"entry.endif.endif"
entry.if.if:
  ret i64 0
entry.if.endif:
  br label %"entry.endif"
entry.endif.if:
  ret i64 %15
entry.endif.endif:
  ret i64 0
}
define i64 @"launch"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11)
{
entry:
}
define internal i64 @"begin_tape"(i64 %0)
{
entry:
  %1 = inttoptr i64 %0 to ptr
  %2 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr %1), 104) to ptr)
  %3 = ptrtoint i64* (alloca i64, i32 1) to i64
  br i1 (icmp eq i64 %2, 0), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 0
entry.endif:
  %4 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 176) to ptr)
  %5 = load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  %6 = sext i32 (call i32 (inttoptr i64 %4 to i32 (i64, i64)*)(i64 %5, i64 %3)) to i64
  br i1 (icmp ne i64 %6, 0), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  ret i64 %6
entry.endif.endif:
  %7 = sext i32 (load i32, ptr (inttoptr i64 %3 to ptr)) to i64
  br i1 (icmp ne i64 %7, 0), label %"entry.endif.endif.if", label %"entry.endif.endif.endif"
entry.endif.endif.if:
  ret i64 %7
entry.endif.endif.endif:
  %8 = atomicrmw xchg i64* (inttoptr i64 (add i64 %2, 72) to i64*), i64 1 acquire
  br i1 (icmp ne i64 %8, 0), label %"entry.endif.endif.endif.if", label %"entry.endif.endif.endif.endif"
entry.endif.endif.endif.if:
  ret i64 %8
entry.endif.endif.endif.endif:
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %2, 96) to ptr)), 0), label %"entry.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.if:
  %9 = call i64 @"calloc"(i64 17, i64 136)
  store i64 %9, ptr (inttoptr i64 (add i64 %2, 96) to ptr)
  br i1 (icmp eq i64 %9, 0), label %"entry.endif.endif.endif.endif.if.if", label %"entry.endif.endif.endif.endif.if.endif"
entry.endif.endif.endif.endif.endif:
  store i64 (mul i64 %5, -7046029254386353131), ptr (inttoptr i64 (add i64 %2, 120) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %2, 104) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %2, 112) to ptr)
  store i64 %2, ptr (inttoptr i64 (add i64 %0, 64) to ptr)
  ret i64 0
entry.endif.endif.endif.endif.if.if:
  ret i64 0
entry.endif.endif.endif.endif.if.endif:
  br label %"entry.endif.endif.endif.endif.endif"
}
declare i64 @"calloc"(i64 %0, i64 %10)
declare i64 @"memcpy"(i64 %0, i64 %10, i64 %1)
define internal i64 @"end_tape"(i64 %0)
{
entry:
  %1 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 104) to ptr)
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %0, 64) to ptr)), 0), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 0
entry.endif:
  store i64 0, ptr (inttoptr i64 (add i64 %0, 64) to ptr)
  %2 = call i64 @"find_replay"(i64 %0)
  %3 = icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %1, 80) to ptr)), 0
  %4 = load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)
  %5 = icmp sle i64 (call i64 @"keep_tape"(i64 %0, i64 %2)), (lshr i64 (load i64, ptr (inttoptr i64 (add i64 %1, 112) to ptr)), 2)
  %6 = select  i1 %5, i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 16) to ptr)), 1), i64 0
  store i64 %6, ptr (inttoptr i64 (add i64 %2, 16) to ptr)
  br i1 (and i1 (icmp eq i64 %6, 3), (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %2, 32) to ptr)), 0)), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  %7 = call i64 @"build_graph"(i64 %0, i64 %2)
  br label %"entry.endif.endif"
entry.endif.endif:
  %8 = load i64, ptr (inttoptr i64 (add i64 %2, 40) to ptr)
  %9 = icmp ne i64 %8, 0
  br i1 (and i1 %3, %9), label %"entry.endif.endif.if", label %"entry.endif.endif.endif"
entry.endif.endif.if:
  %10 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 %4, ptr (inttoptr i64 %10 to ptr)
  %11 = load i64, ptr (inttoptr i64 (add i64 %1, 112) to ptr)
  br label %"head"
entry.endif.endif.endif:
  br i1 (and i1 %3, (xor i1 %9, -1)), label %"entry.endif.endif.endif.if", label %"entry.endif.endif.endif.endif"
head:
  %12 = phi  i64 [0, %"entry.endif.endif.if"], [%13, %"body.endif"]
  br i1 (icmp slt i64 %12, %11), label %"body", label %"after"
body:
  %14 = load i64, ptr (inttoptr i64 %10 to ptr)
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %14, 8) to ptr)), 0), label %"body.if", label %"body.endif"
after:
  %15 = call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %1, 48) to ptr)) to i32 (i64, i64)*)(i64 %8, i64 (load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)))
  %16 = sext i32 %15 to i64
  br i1 (icmp ne i64 %16, 0), label %"after.if", label %"after.endif"
body.if:
  %17 = call i64 @"update_node"(i64 %0, i64 %2, i64 %14)
  br i1 (icmp ne i64 %17, 0), label %"body.if.if", label %"body.if.endif"
body.endif:
  store i64 (add i64 %14, (load i64, ptr (inttoptr i64 (add i64 %14, 16) to ptr))), ptr (inttoptr i64 %10 to ptr)
  %13 = add i64 %12, 1
  br label %"head"
body.if.if:
  ret i64 %17
body.if.endif:
  br label %"body.endif"
after.if:
  ret i64 %16
after.endif:
  br label %"entry.endif.endif.endif"
entry.endif.endif.endif.if:
  %18 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 %4, ptr (inttoptr i64 %18 to ptr)
  %19 = load i64, ptr (inttoptr i64 (add i64 %1, 112) to ptr)
  br label %"head.1"
entry.endif.endif.endif.endif:
  store i64 (select  i1 (and i1 %9, %5), i64 1, i64 0), ptr (inttoptr i64 (add i64 %1, 80) to ptr)
  %20 = atomicrmw xchg i64* (inttoptr i64 (add i64 %1, 72) to i64*), i64 0 release
  ret i64 0
head.1:
  %21 = phi  i64 [0, %"entry.endif.endif.endif.if"], [%22, %"body.1.endif"]
  br i1 (icmp slt i64 %21, %19), label %"body.1", label %"after.1"
body.1:
  %23 = load i64, ptr (inttoptr i64 %18 to ptr)
  %24 = load i64, ptr (inttoptr i64 (add i64 %23, 24) to ptr)
  ; ... 8 more of the last 1 lines: debcaab0
  %33 = add i64 %23, 96
  %34 = load i64, ptr (inttoptr i64 (add i64 %23, 64) to ptr)
  %35 = add i64 %33, (mul i64 (mul i64 %34, 8), (load i64, ptr (inttoptr i64 (add i64 %23, 80) to ptr)))
  %36 = load i64, ptr (inttoptr i64 (add i64 %23, 72) to ptr)
  %37 = call i64 @"launch"(i64 %0, i64 %24, i64 %25, i64 %26, i64 %27, i64 %28, i64 %33, i64 %34, i64 %35, i64 %36, i64 %31, i64 %32)
  br i1 (icmp ne i64 %37, 0), label %"body.1.if", label %"body.1.endif"
after.1:
  br label %"entry.endif.endif.endif.endif"
body.1.if:
  ret i64 %37
body.1.endif:
  store i64 (add i64 %23, (load i64, ptr (inttoptr i64 (add i64 %23, 16) to ptr))), ptr (inttoptr i64 %18 to ptr)
  %22 = add i64 %21, 1
  br label %"head.1"
}
define internal i64 @"find_replay"(i64 %0)
{
entry:
  %1 = inttoptr i64 %0 to ptr
  %2 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr %1), 104) to ptr)
  %3 = add i64 %2, 128
  %4 = load i64, ptr (inttoptr i64 (add i64 %2, 120) to ptr)
  %5 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 88) to ptr)), 1), ptr (inttoptr i64 (add i64 %2, 88) to ptr)
  store i64 0, ptr (inttoptr i64 %5 to ptr)
  br label %"head"
head:
  %6 = phi  i64 [0, %"entry"], [%7, %"body.endif"]
  br i1 (icmp slt i64 %6, 16), label %"body", label %"after"
body:
  %8 = add i64 %3, (mul i64 %6, 48)
  %9 = load i64, ptr (inttoptr i64 (add i64 %8, 8) to ptr)
  br i1 (and i1 (icmp eq i64 (load i64, ptr (inttoptr i64 %8 to ptr)), %4), (icmp sgt i64 %9, 0)), label %"body.if", label %"body.endif"
after:
  %10 = load i64, ptr (inttoptr i64 %5 to ptr)
  %11 = add i64 %3, (mul i64 %10, 48)
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %11, 40) to ptr)), 0), label %"after.if", label %"after.endif"
body.if:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %2, 88) to ptr)), ptr (inttoptr i64 (add i64 %8, 8) to ptr)
  ret i64 %8
body.endif:
  %12 = load i64, ptr (inttoptr i64 %5 to ptr)
  store i64 (select  i1 (icmp slt i64 %9, (load i64, ptr (inttoptr i64 (add i64 (add i64 %3, (mul i64 %12, 48)), 8) to ptr))), i64 %6, i64 %12), ptr (inttoptr i64 %5 to ptr)
  %7 = add i64 %6, 1
  br label %"head"
after.if:
  %13 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 56) to ptr)) to i32 (i64)*)(i64 (load i64, ptr (inttoptr i64 (add i64 %11, 40) to ptr)))) to i64
  store i64 0, ptr (inttoptr i64 (add i64 %11, 40) to ptr)
  br label %"after.endif"
after.endif:
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %11, 32) to ptr)), 0), label %"after.endif.if", label %"after.endif.endif"
after.endif.if:
  %14 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 64) to ptr)) to i32 (i64)*)(i64 (load i64, ptr (inttoptr i64 (add i64 %11, 32) to ptr)))) to i64
  store i64 0, ptr (inttoptr i64 (add i64 %11, 32) to ptr)
  br label %"after.endif.endif"
after.endif.endif:
  %15 = add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 96) to ptr)), (mul i64 (add i64 %10, 1), 136)
  %16 = call i64 @"memset"(i64 %15, i64 0, i64 (load i64, ptr (inttoptr i64 (add i64 %2, 104) to ptr)))
  %17 = load i64, ptr (inttoptr i64 (add i64 %2, 88) to ptr)
  store i64 %4, ptr (inttoptr i64 %11 to ptr)
  store i64 %17, ptr (inttoptr i64 (add i64 %11, 8) to ptr)
  store i64 %15, ptr (inttoptr i64 (add i64 %11, 24) to ptr)
  ret i64 %11
}
declare i64 @"memset"(i64 %0, i64 %18, i64 %1)
define internal i64 @"keep_tape"(i64 %0, i64 %1)
{
entry:
  %2 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 104) to ptr)
  %3 = load i64, ptr (inttoptr i64 (add i64 %2, 96) to ptr)
  %4 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 0, ptr (inttoptr i64 %4 to ptr)
  %5 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 %3, ptr (inttoptr i64 %5 to ptr)
  %6 = load i64, ptr (inttoptr i64 (add i64 %2, 112) to ptr)
  br label %"head"
head:
  %7 = phi  i64 [0, %"entry"], [%8, %"body.endif"]
  br i1 (icmp slt i64 %7, %6), label %"body", label %"after"
body:
  %9 = load i64, ptr (inttoptr i64 %5 to ptr)
  %10 = add i64 (load i64, ptr (inttoptr i64 (add i64 %1, 24) to ptr)), (sub i64 %9, %3)
  %11 = add i64 %10, 16
  %12 = add i64 %9, 16
  %13 = add i64 (load i64, ptr (inttoptr i64 (add i64 %9, 16) to ptr)), -16
  br i1 (icmp ne i64 (sext i32 (call i32 @"memcmp"(i64 %11, i64 %12, i64 %13)) to i64), 0), label %"body.if", label %"body.endif"
after:
  ret i64 (load i64, ptr (inttoptr i64 %4 to ptr))
body.if:
  %14 = call i64 @"memcpy"(i64 %11, i64 %12, i64 %13)
  store i64 1, ptr (inttoptr i64 (add i64 %10, 8) to ptr)
  store i64 (add i64 (load i64, ptr (inttoptr i64 %4 to ptr)), 1), ptr (inttoptr i64 %4 to ptr)
  br label %"body.endif"
body.endif:
  store i64 (add i64 %9, (load i64, ptr (inttoptr i64 (add i64 %9, 16) to ptr))), ptr (inttoptr i64 %5 to ptr)
  %8 = add i64 %7, 1
  br label %"head"
}
declare i32 @"memcmp"(i64 %0, i64 %1, i64 %15)
define internal i64 @"build_graph"(i64 %0, i64 %1)
{
entry:
  %2 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 104) to ptr)
  %3 = ptrtoint i64* (alloca i64, i32 1) to i64
  %4 = ptrtoint i64* (alloca i64, i32 9) to i64
  store i64 65537, ptr (inttoptr i64 %3 to ptr)
  %5 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 0, ptr (inttoptr i64 %5 to ptr)
  %6 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 %2 to ptr)) to i32 (i64, i64)*)(i64 (add i64 %1, 32), i64 0)) to i64
  br i1 (icmp ne i64 %6, 0), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 %6
entry.endif:
  %7 = load i64, ptr (inttoptr i64 (add i64 %1, 24) to ptr)
  %8 = ptrtoint i64* (alloca i64, i32 1) to i64
  store i64 %7, ptr (inttoptr i64 %8 to ptr)
  %9 = load i64, ptr (inttoptr i64 (add i64 %2, 112) to ptr)
  br label %"head"
head:
  %10 = phi  i64 [0, %"entry.endif"], [%11, %"body.endif.endif.endif"]
  br i1 (icmp slt i64 %10, %9), label %"body", label %"after"
body:
  %12 = load i64, ptr (inttoptr i64 %8 to ptr)
  %13 = call i64 @"add_node"(i64 %0, i64 %1, i64 %12)
  br i1 (icmp ne i64 %13, 0), label %"body.if", label %"body.endif"
after:
  %14 = load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)
  %15 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 32) to ptr)) to i32 (i64, i64, i64)*)(i64 %5, i64 %14, i64 0)) to i64
  br i1 (icmp ne i64 %15, 0), label %"after.if", label %"after.endif"
body.if:
  ret i64 %13
body.endif:
  %16 = load i64, ptr (inttoptr i64 %12 to ptr)
  %17 = load i64, ptr (inttoptr i64 (add i64 %12, 48) to ptr)
  br i1 (icmp ne i64 %17, 0), label %"body.endif.if", label %"body.endif.endif"
body.endif.if:
  store i32 (trunc i64 %17 to i32), ptr (inttoptr i64 (add i64 %4, 8) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 16) to ptr)
  %18 = sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 16) to ptr)) to i32 (i64, i64, i64)*)(i64 %16, i64 4, i64 (add i64 %4, 8))) to i64
  br i1 (icmp ne i64 %18, 0), label %"body.endif.if.if", label %"body.endif.if.endif"
body.endif.endif:
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 %5 to ptr)), 0), label %"body.endif.endif.if", label %"body.endif.endif.endif"
body.endif.if.if:
  ret i64 %18
body.endif.if.endif:
  br label %"body.endif.endif"
body.endif.endif.if:
  %19 = load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)
  %20 = call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)) to i32 (i64, i64, i64, i64, i64)*)(i64 %19, i64 %5, i64 %12, i64 %3, i64 1)
  %21 = sext i32 %20 to i64
  br i1 (icmp ne i64 %21, 0), label %"body.endif.endif.if.if", label %"body.endif.endif.if.endif"
body.endif.endif.endif:
  store i64 %16, ptr (inttoptr i64 %5 to ptr)
  store i64 (add i64 %12, (load i64, ptr (inttoptr i64 (add i64 %12, 16) to ptr))), ptr (inttoptr i64 %8 to ptr)
  %11 = add i64 %10, 1
  br label %"head"
body.endif.endif.if.if:
  ret i64 %21
body.endif.endif.if.endif:
  br label %"body.endif.endif.endif"
after.if:
  ret i64 %15
after.endif:
  store i64 (load i64, ptr (inttoptr i64 %5 to ptr)), ptr (inttoptr i64 (add i64 %1, 40) to ptr)
  ret i64 0
}
define internal i64 @"add_node"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 104) to ptr)
  %4 = ptrtoint i64* (alloca i64, i32 9) to i64
  %5 = load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)
  ; ... 8 more of the last 1 lines: 25f3ece6
  %14 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 8) to ptr)
  %15 = call i64 @"memset"(i64 %4, i64 0, i64 72)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %14, (mul i64 %5, 8)) to ptr)), ptr (inttoptr i64 %4 to ptr)
  store i32 (trunc i64 %6 to i32), ptr (inttoptr i64 (add i64 %4, 8) to ptr)
  store i32 (trunc i64 %13 to i32), ptr (inttoptr i64 (add i64 %4, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 16) to ptr)
  store i32 (trunc i64 %7 to i32), ptr (inttoptr i64 (add i64 %4, 20) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 24) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 28) to ptr)
  store i32 (trunc i64 %9 to i32), ptr (inttoptr i64 (add i64 %4, 32) to ptr)
  %16 = add i64 %2, 96
  %17 = load i64, ptr (inttoptr i64 (add i64 %2, 64) to ptr)
  %18 = add i64 %16, (mul i64 (mul i64 %17, 8), (load i64, ptr (inttoptr i64 (add i64 %2, 80) to ptr)))
  %19 = load i64, ptr (inttoptr i64 (add i64 %2, 72) to ptr)
  %20 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 (add i64 %17, %19), 8), 7), 3)) to i64
  br label %"head"
head:
  %21 = phi  i64 [0, %"entry"], [%22, %"body"]
  br i1 (icmp slt i64 %21, %17), label %"body", label %"after"
body:
  store i64 (add i64 %16, (mul i64 (mul i64 %21, 8), %12)), ptr (inttoptr i64 (add i64 %20, (mul i64 %21, 8)) to ptr)
  %22 = add i64 %21, 1
  br label %"head"
after:
  br label %"head.1"
head.1:
  %23 = phi  i64 [0, %"after"], [%24, %"body.1"]
  br i1 (icmp slt i64 %23, %19), label %"body.1", label %"after.1"
body.1:
  store i64 (add i64 %18, (mul i64 (mul i64 %23, 128), %12)), ptr (inttoptr i64 (add i64 %20, (mul i64 (add i64 %17, %23), 8)) to ptr)
  %24 = add i64 %23, 1
  br label %"head.1"
after.1:
  store i64 %20, ptr (inttoptr i64 (add i64 %4, 40) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %2, 8) to ptr)
  %25 = load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)
  ret i64 (sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %3, 8) to ptr)) to i32 (i64, i64, i64, i64, i64)*)(i64 %2, i64 %25, i64 0, i64 0, i64 %4)) to i64)
}
define internal i64 @"update_node"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 104) to ptr)
  %4 = ptrtoint i64* (alloca i64, i32 9) to i64
  %5 = load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)
  ; ... 8 more of the last 1 lines: 25f3ece6
  %14 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 8) to ptr)
  %15 = call i64 @"memset"(i64 %4, i64 0, i64 72)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %14, (mul i64 %5, 8)) to ptr)), ptr (inttoptr i64 %4 to ptr)
  store i32 (trunc i64 %6 to i32), ptr (inttoptr i64 (add i64 %4, 8) to ptr)
  store i32 (trunc i64 %13 to i32), ptr (inttoptr i64 (add i64 %4, 12) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 16) to ptr)
  store i32 (trunc i64 %7 to i32), ptr (inttoptr i64 (add i64 %4, 20) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 24) to ptr)
  store i32 (trunc i64 1 to i32), ptr (inttoptr i64 (add i64 %4, 28) to ptr)
  store i32 (trunc i64 %9 to i32), ptr (inttoptr i64 (add i64 %4, 32) to ptr)
  %16 = add i64 %2, 96
  %17 = load i64, ptr (inttoptr i64 (add i64 %2, 64) to ptr)
  %18 = add i64 %16, (mul i64 (mul i64 %17, 8), (load i64, ptr (inttoptr i64 (add i64 %2, 80) to ptr)))
  %19 = load i64, ptr (inttoptr i64 (add i64 %2, 72) to ptr)
  %20 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 (add i64 %17, %19), 8), 7), 3)) to i64
  br label %"head"
head:
  %21 = phi  i64 [0, %"entry"], [%22, %"body"]
  br i1 (icmp slt i64 %21, %17), label %"body", label %"after"
body:
  store i64 (add i64 %16, (mul i64 (mul i64 %21, 8), %12)), ptr (inttoptr i64 (add i64 %20, (mul i64 %21, 8)) to ptr)
  %22 = add i64 %21, 1
  br label %"head"
after:
  br label %"head.1"
head.1:
  %23 = phi  i64 [0, %"after"], [%24, %"body.1"]
  br i1 (icmp slt i64 %23, %19), label %"body.1", label %"after.1"
body.1:
  store i64 (add i64 %18, (mul i64 (mul i64 %23, 128), %12)), ptr (inttoptr i64 (add i64 %20, (mul i64 (add i64 %17, %23), 8)) to ptr)
  %24 = add i64 %23, 1
  br label %"head.1"
after.1:
  store i64 %20, ptr (inttoptr i64 (add i64 %4, 40) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %2, 8) to ptr)
  %25 = load i64, ptr (inttoptr i64 (add i64 %1, 40) to ptr)
  %26 = call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %3, 40) to ptr)) to i32 (i64, i64, i64)*)(i64 %25, i64 (load i64, ptr (inttoptr i64 %2 to ptr)), i64 %4)
  ret i64 (sext i32 %26 to i64)
}
