; ModuleID = "pool"
target triple = "unknown-unknown-unknown"
target datalayout = ""
define internal i64 @"work"(i64 %0, i64 %1)
{
entry:
  %2 = load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)
  %3 = load i64, ptr (inttoptr i64 (add i64 %0, 40) to ptr)
  %4 = load i64, ptr (inttoptr i64 (add i64 %0, 48) to ptr)
  br label %"head"
head:
  %5 = phi  i64 [0, %"entry"], [%6, %"left"]
  br i1 (icmp slt i64 %5, %4), label %"body", label %"after"
body:
  %7 = add i64 (add i64 %0, 120), (mul i64 (urem i64 (add i64 %1, %5), %4), 256)
  br label %"again"
after:
  ret i64 0
again:
  %8 = phi  i64 [0, %"body"], [%9, %"again.endif"]
  %10 = atomicrmw add i64* (inttoptr i64 (add i64 %7, 152) to i64*), i64 1 seq_cst
  br i1 (icmp sge i64 %10, (load i64, ptr (inttoptr i64 (add i64 %7, 160) to ptr))), label %"again.if", label %"again.endif"
left:
  %6 = add i64 %5, 1
  br label %"head"
again.if:
  br label %"left"
again.endif:
  %11 = call i64 (inttoptr i64 %2 to i64 (i64, i64, i64)*)(i64 %3, i64 %10, i64 %1)
  %9 = add i64 %8, 1
  br label %"again"
}
define internal i64 @"worker"(i64 %0)
{
entry:
  %1 = alloca i64, i32 16
  %2 = ptrtoint i64* %1 to i64
  %3 = load i64, ptr (inttoptr i64 %0 to ptr)
  %4 = load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  %5 = add i64 %0, 16
  %6 = call i64 @"sigfillset"(i64 %2)
  %7 = call i64 @"pthread_sigmask"(i64 0, i64 %2, i64 0)
  br label %"again"
again:
  %8 = phi  i64 [0, %"entry"], [%9, %"left.1.endif"]
  br label %"again.1"
left:
  ret i64 0
again.1:
  %10 = phi  i64 [0, %"again"], [%11, %"again.1.endif.endif"]
  br i1 (icmp eq i64 (load atomic i64, i64* (inttoptr i64 (add i64 %0, 80) to i64*) seq_cst, align 8), 1), label %"again.1.if", label %"again.1.endif"
left.1:
  %12 = atomicrmw xchg i64* (inttoptr i64 (add i64 %0, 80) to i64*), i64 0 seq_cst
  br i1 (icmp sge i64 (atomicrmw add i64* (inttoptr i64 (add i64 %3, 24) to i64*), i64 1 seq_cst), 4294967296), label %"left.1.if", label %"left.1.endif"
again.1.if:
  br label %"left.1"
again.1.endif:
  call void @"llvm.x86.sse2.pause"()
  br i1 (icmp sgt i64 %10, 3000), label %"again.1.endif.if", label %"again.1.endif.endif"
again.1.endif.if:
  br i1 (extractvalue {i64, i1} (cmpxchg i64* (inttoptr i64 (add i64 %0, 80) to i64*), i64 0, i64 2 seq_cst seq_cst), 1), label %"again.1.endif.if.if", label %"again.1.endif.if.endif"
again.1.endif.endif:
  %11 = add i64 %10, 1
  br label %"again.1"
again.1.endif.if.if:
  br label %"again.2"
again.1.endif.if.endif:
  br label %"again.1.endif.endif"
again.2:
  %13 = phi  i64 [0, %"again.1.endif.if.if"], [%14, %"again.2.endif"]
  br i1 (icmp eq i64 (sext i32 (call i32 @"sem_wait"(i64 %5)) to i64), 0), label %"again.2.if", label %"again.2.endif"
left.2:
  br label %"again.1.endif.if.endif"
again.2.if:
  br label %"left.2"
again.2.endif:
  %14 = add i64 %13, 1
  br label %"again.2"
left.1.if:
  br i1 (icmp slt i64 %4, (load i64, ptr (inttoptr i64 (add i64 %3, 48) to ptr))), label %"left.1.if.if", label %"left.1.if.endif"
left.1.endif:
  %15 = atomicrmw sub i64* (inttoptr i64 (add i64 %3, 24) to i64*), i64 1 seq_cst
  %9 = add i64 %8, 1
  br label %"again"
left.1.if.if:
  %16 = call i64 @"fesetenv"(i64 (add i64 %3, 56))
  %17 = call i64 @"work"(i64 %3, i64 %4)
  br label %"left.1.if.endif"
left.1.if.endif:
  br label %"left.1.endif"
}
declare i64 @"sigfillset"(i64 %0)
declare i64 @"pthread_sigmask"(i64 %0, i64 %18, i64 %1)
declare void @"llvm.x86.sse2.pause"()
declare i32 @"sem_wait"(i64 %0)
declare i64 @"fesetenv"(i64 %0)
define i64 @"bucketc_run_tiles"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4)
{
entry:
  %5 = ptrtoint i64* (alloca i64, i32 1) to i64
  %6 = select  i1 (icmp slt i64 %3, %4), i64 %3, i64 %4
  br i1 (icmp sgt i64 %6, 1), label %"entry.if", label %"entry.endif"
entry.if:
  br i1 (icmp eq i64 (atomicrmw xchg i64* (inttoptr i64 (add i64 %0, 16) to i64*), i64 1 seq_cst), 0), label %"entry.if.if", label %"entry.if.endif"
entry.endif:
  br label %"head.2"
entry.if.if:
  store i64 %1, ptr (inttoptr i64 (add i64 %0, 32) to ptr)
  store i64 %2, ptr (inttoptr i64 (add i64 %0, 40) to ptr)
  store i64 %6, ptr (inttoptr i64 (add i64 %0, 48) to ptr)
  %7 = call i64 @"fegetenv"(i64 (add i64 %0, 56))
  br label %"head"
entry.if.endif:
  br label %"entry.endif"
head:
  %8 = phi  i64 [0, %"entry.if.if"], [%9, %"body"]
  br i1 (icmp slt i64 %8, %6), label %"body", label %"after"
body:
  %10 = add i64 %8, 1
  store i64 (udiv i64 (mul i64 %3, %8), %6), ptr (inttoptr i64 (add i64 (add i64 (add i64 %0, 120), (mul i64 %8, 256)), 152) to ptr)
  store i64 (udiv i64 (mul i64 %3, %10), %6), ptr (inttoptr i64 (add i64 (add i64 (add i64 %0, 120), (mul i64 %8, 256)), 160) to ptr)
  %9 = add i64 %8, 1
  br label %"head"
after:
  %11 = atomicrmw add i64* (inttoptr i64 (add i64 %0, 24) to i64*), i64 4294967296 seq_cst
  %12 = add i64 %6, -1
  br label %"head.1"
head.1:
  %13 = phi  i64 [0, %"after"], [%14, %"body.1.endif.endif"]
  br i1 (icmp slt i64 %13, %12), label %"body.1", label %"after.1"
body.1:
  %15 = add i64 %13, 1
  %16 = add i64 (add i64 %0, 120), (mul i64 %15, 256)
  br i1 (icmp eq i64 (atomicrmw xchg i64* (inttoptr i64 (add i64 %16, 80) to i64*), i64 1 seq_cst), 2), label %"body.1.if", label %"body.1.endif"
after.1:
  %17 = call i64 @"work"(i64 %0, i64 0)
  %18 = atomicrmw sub i64* (inttoptr i64 (add i64 %0, 24) to i64*), i64 4294967296 seq_cst
  br label %"again"
body.1.if:
  %19 = call i64 @"sem_post"(i64 (add i64 %16, 16))
  br label %"body.1.endif"
body.1.endif:
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 %16 to ptr)), 0), label %"body.1.endif.if", label %"body.1.endif.endif"
body.1.endif.if:
  store i64 %0, ptr (inttoptr i64 %16 to ptr)
  store i64 %15, ptr (inttoptr i64 (add i64 %16, 8) to ptr)
  %20 = call i64 @"sem_init"(i64 (add i64 %16, 16), i64 0, i64 0)
  %21 = call i64 @"pthread_create"(i64 %5, i64 0, i64 (ptrtoint i64 (i64)* @"worker" to i64), i64 %16)
  br label %"body.1.endif.endif"
body.1.endif.endif:
  %14 = add i64 %13, 1
  br label %"head.1"
again:
  %22 = phi  i64 [0, %"after.1"], [%23, %"again.endif.endif"]
  br i1 (icmp eq i64 (load atomic i64, i64* (inttoptr i64 (add i64 %0, 24) to i64*) seq_cst, align 8), 0), label %"again.if", label %"again.endif"
left:
  %24 = atomicrmw xchg i64* (inttoptr i64 (add i64 %0, 16) to i64*), i64 0 seq_cst
  ret i64 0
again.if:
  br label %"left"
again.endif:
  call void @"llvm.x86.sse2.pause"()
  br i1 (icmp sgt i64 %22, 500), label %"again.endif.if", label %"again.endif.endif"
again.endif.if:
  %25 = call i64 @"sched_yield"()
  br label %"again.endif.endif"
again.endif.endif:
  %23 = add i64 %22, 1
  br label %"again"
head.2:
  %26 = phi  i64 [0, %"entry.endif"], [%27, %"body.2"]
  br i1 (icmp slt i64 %26, %3), label %"body.2", label %"after.2"
body.2:
  %28 = call i64 (inttoptr i64 %1 to i64 (i64, i64, i64)*)(i64 %2, i64 %26, i64 0)
  %27 = add i64 %26, 1
  br label %"head.2"
after.2:
  ret i64 0
}
declare i64 @"fegetenv"(i64 %0)
declare i64 @"sem_post"(i64 %0)
declare i64 @"sem_init"(i64 %0, i64 %1, i64 %2)
declare i64 @"pthread_create"(i64 %0, i64 %1, i64 %2, i64 %3)
declare i64 @"sched_yield"()
