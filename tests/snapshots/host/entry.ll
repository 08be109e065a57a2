; ModuleID = "entry"
target triple = "unknown-unknown-unknown"
target datalayout = ""
define internal i64 @"read"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4)
{
entry:
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)), (ptrtoint i64* @"PyFloat_Type" to i64)), label %"entry.if", label %"entry.endif"
entry.if:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 16) to ptr)), ptr (inttoptr i64 %1 to ptr)
  store i64 255, ptr (inttoptr i64 (add i64 %1, 8) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %1, 40) to ptr)
  store i32 (trunc i64 0 to i32), ptr (inttoptr i64 (add i64 %1, 16) to ptr)
  store i32 (trunc i64 81922 to i32), ptr (inttoptr i64 (add i64 %1, 20) to ptr)
  ret i64 0
entry.endif:
  br i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)), (ptrtoint i64* @"PyTuple_Type" to i64)), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  br i1 (icmp ne i64 %3, 0), label %"entry.endif.if.if", label %"entry.endif.if.endif"
entry.endif.endif:
  br i1 (icmp eq i64 %3, 0), label %"entry.endif.endif.if", label %"entry.endif.endif.endif"
entry.endif.if.if:
  ret i64 1
entry.endif.if.endif:
  %5 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 4, 8), 24)) to ptr)
  %6 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 5, 8), 24)) to ptr)
  %7 = call i64 @"PyLong_AsLongLong"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 3, 8), 24)) to ptr)))
  %8 = call i64 @"PyTuple_Size"(i64 %5)
  br i1 (icmp sgt i64 %8, 16), label %"entry.endif.if.endif.if", label %"entry.endif.if.endif.endif"
entry.endif.if.endif.if:
  ret i64 1
entry.endif.if.endif.endif:
  %9 = lshr i64 (and i64 %7, 65280), 11
  br label %"head"
head:
  %10 = phi  i64 [0, %"entry.endif.if.endif.endif"], [%11, %"body.endif"]
  br i1 (icmp slt i64 %10, %8), label %"body", label %"after"
body:
  %12 = call i64 @"PyLong_AsLongLong"(i64 (load i64, ptr (inttoptr i64 (add i64 %5, (add i64 (mul i64 %10, 8), 24)) to ptr)))
  %13 = call i64 @"PyLong_AsLongLong"(i64 (load i64, ptr (inttoptr i64 (add i64 %6, (add i64 (mul i64 %10, 8), 24)) to ptr)))
  br i1 (and i1 (icmp sgt i64 %12, 1), (icmp ne i64 (srem i64 %13, %9), 0)), label %"body.if", label %"body.endif"
after:
  store i64 (call i64 @"PyLong_AsLongLong"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 1, 8), 24)) to ptr)))), ptr (inttoptr i64 %1 to ptr)
  store i64 (call i64 @"PyLong_AsLongLong"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 2, 8), 24)) to ptr)))), ptr (inttoptr i64 (add i64 %1, 8) to ptr)
  store i32 (trunc i64 %8 to i32), ptr (inttoptr i64 (add i64 %1, 16) to ptr)
  store i32 (trunc i64 %7 to i32), ptr (inttoptr i64 (add i64 %1, 20) to ptr)
  store i64 %2, ptr (inttoptr i64 (add i64 %1, 24) to ptr)
  store i64 (add i64 %2, 128), ptr (inttoptr i64 (add i64 %1, 32) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %1, 40) to ptr)
  ret i64 0
body.if:
  ret i64 1
body.endif:
  %14 = add i64 %2, (mul i64 %10, 8)
  store i64 %12, ptr (inttoptr i64 %14 to ptr)
  store i64 (sdiv i64 %13, %9), ptr (inttoptr i64 (add i64 %14, 128) to ptr)
  %11 = add i64 %10, 1
  br label %"head"
entry.endif.endif.if:
  ret i64 1
entry.endif.endif.endif:
  %15 = load i64, ptr (inttoptr i64 (add i64 %0, 8) to ptr)
  %16 = and i1 (icmp ne i64 %15, (load i64, ptr (inttoptr i64 %3 to ptr))), (icmp ne i64 %15, (load i64, ptr (inttoptr i64 (add i64 %3, 8) to ptr)))
  br i1 %16, label %"entry.endif.endif.endif.if", label %"entry.endif.endif.endif.endif"
entry.endif.endif.endif.if:
  ret i64 1
entry.endif.endif.endif.endif:
  %17 = icmp eq i64 %4, 0
  %18 = icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %3, 32) to ptr)), 0
  store i64 (add i64 %2, 128), ptr (inttoptr i64 (add i64 %1, 32) to ptr)
  br i1 (and i1 %17, %18), label %"entry.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.if:
  store i64 %0, ptr (inttoptr i64 %2 to ptr)
  %19 = call i64 @"PyObject_Vectorcall"(i64 (load i64, ptr (inttoptr i64 (add i64 %3, 32) to ptr)), i64 %2, i64 1, i64 0)
  %20 = call i64 @"Py_DecRef"(i64 %19)
  br i1 (icmp ne i64 %19, (ptrtoint i64* @"_Py_FalseStruct" to i64)), label %"entry.endif.endif.endif.endif.if.if", label %"entry.endif.endif.endif.endif.if.endif"
entry.endif.endif.endif.endif.endif:
  %21 = icmp ne i64 (sext i32 (call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %3, 16) to ptr)) to i32 (i64, i64)*)(i64 %0, i64 %1)) to i64), 0
  br i1 %21, label %"entry.endif.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.if.if:
  %22 = call i64 @"PyErr_Clear"()
  ret i64 1
entry.endif.endif.endif.endif.if.endif:
  br label %"entry.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.endif.if:
  %23 = call i64 @"PyErr_Clear"()
  ret i64 1
entry.endif.endif.endif.endif.endif.endif:
  %24 = or i1 (icmp ne i64 %4, 0), (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %3, 56) to ptr)), 0)
  br i1 %24, label %"entry.endif.endif.endif.endif.endif.endif.if", label %"entry.endif.endif.endif.endif.endif.endif.endif"
entry.endif.endif.endif.endif.endif.endif.if:
  ret i64 0
entry.endif.endif.endif.endif.endif.endif.endif:
  store i64 -1, ptr (inttoptr i64 %2 to ptr)
  %25 = load i64, ptr (inttoptr i64 (add i64 %3, 48) to ptr)
  %26 = call i64 (inttoptr i64 %25 to i64 (i64, i64)*)(i64 (add i64 %0, (load i64, ptr (inttoptr i64 (add i64 %3, 64) to ptr))), i64 %2)
  store i64 (load i64, ptr (inttoptr i64 %2 to ptr)), ptr (inttoptr i64 (add i64 %2, 8) to ptr)
  %27 = sext i32 (load i32, ptr (inttoptr i64 (add i64 %1, 16) to ptr)) to i64
  br label %"head.1"
head.1:
  %28 = phi  i64 [0, %"entry.endif.endif.endif.endif.endif.endif.endif"], [%29, %"body.1.endif"]
  br i1 (icmp slt i64 %28, %27), label %"body.1", label %"after.1"
body.1:
  %30 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %1, 24) to ptr)), (mul i64 %28, 8)) to ptr)
  %31 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)), (mul i64 %28, 8)) to ptr)
  br i1 (icmp eq i64 %30, 0), label %"body.1.if", label %"body.1.endif"
after.1:
  %32 = lshr i64 (and i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %1, 20) to ptr)) to i64), 65280), 11
  %33 = mul i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 8) to ptr)), 1), %32
  store i64 -1, ptr (inttoptr i64 %2 to ptr)
  %34 = load i64, ptr (inttoptr i64 (add i64 %3, 56) to ptr)
  %35 = call i64 (inttoptr i64 %34 to i64 (i64, i64)*)(i64 (add i64 %0, (load i64, ptr (inttoptr i64 (add i64 %3, 64) to ptr))), i64 %2)
  ret i64 (zext i1 (icmp slt i64 (load i64, ptr (inttoptr i64 %2 to ptr)), %33) to i64)
body.1.if:
  ret i64 0
body.1.endif:
  store i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %2, 8) to ptr)), (mul i64 (add i64 %30, -1), %31)), ptr (inttoptr i64 (add i64 %2, 8) to ptr)
  %29 = add i64 %28, 1
  br label %"head.1"
}
@"PyFloat_Type" = external global i64
@"PyTuple_Type" = external global i64
declare i64 @"PyLong_AsLongLong"(i64 %0)
declare i64 @"PyTuple_Size"(i64 %0)
declare i64 @"PyObject_Vectorcall"(i64 %0, i64 %1, i64 %2, i64 %3)
declare i64 @"Py_DecRef"(i64 %0)
@"_Py_FalseStruct" = external global i64
declare i64 @"PyErr_Clear"()
define internal i64 @"create"(i64 %0, i64 %1, i64 %2, i64 %3, i64 %4)
{
entry:
  %5 = ptrtoint i64* (alloca i64, i32 6) to i64
  %6 = ptrtoint i64* (alloca i64, i32 32) to i64
  %7 = ptrtoint i64* (alloca i64, i32 3) to i64
  %8 = ptrtoint i64* (alloca i64, i32 1) to i64
  %9 = call i64 @"PyTuple_New"(i64 %3)
  %10 = call i64 @"PyTuple_New"(i64 %3)
  br i1 (or i1 (icmp eq i64 %9, 0), (icmp eq i64 %10, 0)), label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 0
entry.endif:
  store i64 1, ptr (inttoptr i64 %8 to ptr)
  br label %"head"
head:
  %11 = phi  i64 [0, %"entry.endif"], [%12, %"body"]
  br i1 (icmp slt i64 %11, %3), label %"body", label %"after"
body:
  %13 = sub i64 (sub i64 %3, %11), 1
  %14 = load i64, ptr (inttoptr i64 (add i64 %2, (mul i64 %13, 8)) to ptr)
  %15 = load i64, ptr (inttoptr i64 %8 to ptr)
  %16 = call i64 @"PyTuple_SetItem"(i64 %9, i64 %13, i64 (call i64 @"PyLong_FromLongLong"(i64 %14)))
  %17 = call i64 @"PyTuple_SetItem"(i64 %10, i64 %13, i64 (call i64 @"PyLong_FromLongLong"(i64 %15)))
  store i64 (mul i64 %15, (select  i1 (icmp sgt i64 %14, 1), i64 %14, i64 1)), ptr (inttoptr i64 %8 to ptr)
  %12 = add i64 %11, 1
  br label %"head"
after:
  store i64 %9, ptr (inttoptr i64 %7 to ptr)
  store i64 %10, ptr (inttoptr i64 (add i64 %7, 8) to ptr)
  %18 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 72) to ptr)), (add i64 (mul i64 %1, 8), 24)) to ptr)
  %19 = icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %18, 8) to ptr)), (ptrtoint i64* @"PyTuple_Type" to i64)
  store i64 %18, ptr (inttoptr i64 %6 to ptr)
  br i1 %19, label %"after.if", label %"after.endif"
after.if:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %18, (add i64 (mul i64 0, 8), 24)) to ptr)), ptr (inttoptr i64 %6 to ptr)
  store i64 (load i64, ptr (inttoptr i64 (add i64 %18, (add i64 (mul i64 1, 8), 24)) to ptr)), ptr (inttoptr i64 (add i64 %7, 16) to ptr)
  br label %"after.endif"
after.endif:
  %20 = call i64 @"PyObject_Vectorcall"(i64 (load i64, ptr (inttoptr i64 %6 to ptr)), i64 %7, i64 (select  i1 %19, i64 3, i64 1), i64 0)
  %21 = call i64 @"Py_DecRef"(i64 %9)
  %22 = call i64 @"Py_DecRef"(i64 %10)
  br i1 (icmp eq i64 %20, 0), label %"after.endif.if", label %"after.endif.endif"
after.endif.if:
  ret i64 0
after.endif.endif:
  %23 = icmp ne i64 (call i64 @"read"(i64 %20, i64 %5, i64 %6, i64 (load i64, ptr (inttoptr i64 (add i64 %0, 104) to ptr)), i64 1)), 0
  br i1 %23, label %"after.endif.endif.if", label %"after.endif.endif.endif"
after.endif.endif.if:
  %24 = call i64 @"Py_DecRef"(i64 %20)
  ret i64 0
after.endif.endif.endif:
  store i64 (add i64 (load i64, ptr (inttoptr i64 %5 to ptr)), (load i64, ptr (inttoptr i64 (add i64 %5, 40) to ptr))), ptr (inttoptr i64 %4 to ptr)
  %25 = xor i1 (icmp eq i64 (load i64, ptr (inttoptr i64 (add i64 %20, 8) to ptr)), (ptrtoint i64* @"PyTuple_Type" to i64)), -1
  br i1 %25, label %"after.endif.endif.endif.if", label %"after.endif.endif.endif.endif"
after.endif.endif.endif.if:
  ret i64 %20
after.endif.endif.endif.endif:
  %26 = load i64, ptr (inttoptr i64 (add i64 %20, (add i64 (mul i64 0, 8), 24)) to ptr)
  %27 = call i64 @"Py_IncRef"(i64 %26)
  %28 = call i64 @"Py_DecRef"(i64 %20)
  ret i64 %26
}
declare i64 @"PyTuple_New"(i64 %0)
declare i64 @"PyLong_FromLongLong"(i64 %0)
declare i64 @"PyTuple_SetItem"(i64 %0, i64 %1, i64 %2)
declare i64 @"Py_IncRef"(i64 %0)
define internal i64 @"allocate"(i64 %0, i64 %1, i64 %2)
{
entry:
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)), 0), label %"entry.if", label %"entry.endif"
entry.if:
  %3 = call i64 @"PyEval_RestoreThread"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)))
  store i64 0, ptr (inttoptr i64 (add i64 %0, 96) to ptr)
  br label %"entry.endif"
entry.endif:
  %4 = load i64, ptr (inttoptr i64 (add i64 %2, 24) to ptr)
  %5 = call i64 @"create"(i64 %0, i64 %1, i64 %4, i64 (sext i32 (load i32, ptr (inttoptr i64 (add i64 %2, 16) to ptr)) to i64), i64 %2)
  br i1 (icmp eq i64 %5, 0), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  ret i64 1
entry.endif.endif:
  %6 = call i64 @"PyTuple_SetItem"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, 80) to ptr)), i64 %1, i64 %5)
  ret i64 0
}
declare i64 @"PyEval_RestoreThread"(i64 %0)
define internal i64 @"begin"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = ptrtoint i64* (alloca i64, i32 1) to i64
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)), 0), label %"entry.if", label %"entry.endif"
entry.if:
  %4 = call i64 @"PyEval_RestoreThread"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)))
  store i64 0, ptr (inttoptr i64 (add i64 %0, 96) to ptr)
  br label %"entry.endif"
entry.endif:
  br i1 (icmp sgt i64 %1, 0), label %"entry.endif.if", label %"entry.endif.endif"
entry.endif.if:
  store i64 %1, ptr (inttoptr i64 %3 to ptr)
  %5 = call i64 @"create"(i64 %0, i64 (load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %0 to ptr)), 128) to ptr)), i64 %3, i64 1, i64 (add i64 %0, 48))
  br i1 (icmp eq i64 %5, 0), label %"entry.endif.if.if", label %"entry.endif.if.endif"
entry.endif.endif:
  br i1 (icmp eq i64 %2, 0), label %"entry.endif.endif.if", label %"entry.endif.endif.endif"
entry.endif.if.if:
  ret i64 1
entry.endif.if.endif:
  %6 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 56) to ptr)), 8) to ptr)
  store i64 %5, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 88) to ptr)), (mul i64 %6, 8)) to ptr)
  br label %"entry.endif.endif"
entry.endif.endif.if:
  store i64 (call i64 @"PyEval_SaveThread"()), ptr (inttoptr i64 (add i64 %0, 96) to ptr)
  br label %"entry.endif.endif.endif"
entry.endif.endif.endif:
  ret i64 0
}
declare i64 @"PyEval_SaveThread"()
define internal i64 @"release"(i64 %0, i64 %1)
{
entry:
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)), 0), label %"entry.if", label %"entry.endif"
entry.if:
  %2 = call i64 @"PyEval_RestoreThread"(i64 (load i64, ptr (inttoptr i64 (add i64 %0, 96) to ptr)))
  store i64 0, ptr (inttoptr i64 (add i64 %0, 96) to ptr)
  br label %"entry.endif"
entry.endif:
  %3 = add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 88) to ptr)), (mul i64 %1, 8)
  %4 = call i64 @"Py_DecRef"(i64 (load i64, ptr (inttoptr i64 %3 to ptr)))
  store i64 0, ptr (inttoptr i64 %3 to ptr)
  ret i64 0
}
define i64 @"bucketc_enter"(i64 %0, i64 %1, i64 %2)
{
entry:
  %3 = load i64, ptr (inttoptr i64 %1 to ptr)
  %4 = load i64, ptr (inttoptr i64 (add i64 %1, 8) to ptr)
  ; ... 5 more of the last 1 lines: 3dd07b2c
  %10 = call i64 @"PyLong_AsSsize_t"(i64 %3)
  %11 = call i64 @"PyLong_AsSsize_t"(i64 %7)
  %12 = call i64 @"PyLong_AsSsize_t"(i64 %9)
  %13 = icmp ne i64 (and i64 %12, 4), 0
  %14 = and i64 %12, -5
  %15 = load i64, ptr (inttoptr i64 (add i64 %10, 120) to ptr)
  %16 = load i64, ptr (inttoptr i64 (add i64 %10, 128) to ptr)
  %17 = select  i1 (icmp eq i64 %14, 0), i64 0, i64 %16
  %18 = add i64 %15, %16
  %19 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 %18, 48), 7), 3)) to i64
  %20 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 %18, 256), 7), 3)) to i64
  %21 = ptrtoint i64* (alloca i64, i32 14) to i64
  %22 = ptrtoint i64* (alloca i64, i32 1) to i64
  %23 = ptrtoint i64* (alloca i64, i32 1) to i64
  %24 = load i64, ptr (inttoptr i64 (add i64 %10, 200) to ptr)
  %25 = add i64 (mul i64 (load i64, ptr (inttoptr i64 (add i64 %10, 208) to ptr)), 8), 16
  %26 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 (mul i64 %24, 8), 7), 3)) to i64
  %27 = ptrtoint i64* (alloca i64, i64 (lshr i64 (add i64 %25, 7), 3)) to i64
  store i64 0, ptr (inttoptr i64 (add i64 %27, 8) to ptr)
  br label %"head"
head:
  %28 = phi  i64 [0, %"entry"], [%29, %"body"]
  br i1 (icmp slt i64 %28, %24), label %"body", label %"after"
body:
  store i64 0, ptr (inttoptr i64 (add i64 %26, (mul i64 %28, 8)) to ptr)
  %29 = add i64 %28, 1
  br label %"head"
after:
  br i1 (icmp ne i64 (call i64 @"PyTuple_Size"(i64 %4)), %15), label %"after.if", label %"after.endif"
after.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
after.endif:
  br label %"head.1"
head.1:
  %30 = phi  i64 [0, %"after.endif"], [%31, %"body.1.endif"]
  br i1 (icmp slt i64 %30, %15), label %"body.1", label %"after.1"
body.1:
  %32 = add i64 %19, (mul i64 %30, 48)
  %33 = add i64 %20, (mul i64 %30, 256)
  %34 = icmp ne i64 (call i64 @"read"(i64 (load i64, ptr (inttoptr i64 (add i64 %4, (add i64 (mul i64 %30, 8), 24)) to ptr)), i64 %32, i64 %33, i64 %11, i64 0)), 0
  br i1 %34, label %"body.1.if", label %"body.1.endif"
after.1:
  br i1 (icmp ne i64 (call i64 @"PyTuple_Size"(i64 %5)), %17), label %"after.1.if", label %"after.1.endif"
body.1.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
body.1.endif:
  %31 = add i64 %30, 1
  br label %"head.1"
after.1.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
after.1.endif:
  br label %"head.2"
head.2:
  %35 = phi  i64 [0, %"after.1.endif"], [%36, %"body.2.endif"]
  br i1 (icmp slt i64 %35, %17), label %"body.2", label %"after.2"
body.2:
  %37 = add i64 %35, %15
  %38 = add i64 %19, (mul i64 %37, 48)
  %39 = add i64 %20, (mul i64 %37, 256)
  %40 = icmp ne i64 (call i64 @"read"(i64 (load i64, ptr (inttoptr i64 (add i64 %5, (add i64 (mul i64 %35, 8), 24)) to ptr)), i64 %38, i64 %39, i64 %11, i64 0)), 0
  br i1 %40, label %"body.2.if", label %"body.2.endif"
after.2:
  %41 = load i64, ptr (inttoptr i64 (add i64 %10, 192) to ptr)
  br label %"head.3"
body.2.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
body.2.endif:
  %36 = add i64 %35, 1
  br label %"head.2"
head.3:
  %42 = phi  i64 [0, %"after.2"], [%43, %"body.3.endif.endif"]
  br i1 (icmp slt i64 %42, %41), label %"body.3", label %"after.3"
body.3:
  %44 = add i64 (load i64, ptr (inttoptr i64 (add i64 %10, 184) to ptr)), (mul i64 %42, 32)
  %45 = load i64, ptr (inttoptr i64 %44 to ptr)
  %46 = load i64, ptr (inttoptr i64 (add i64 %44, 8) to ptr)
  store i64 -1, ptr (inttoptr i64 %23 to ptr)
  %47 = load i64, ptr (inttoptr i64 (add i64 %45, 40) to ptr)
  %48 = call i64 (inttoptr i64 %47 to i64 (i64, i64)*)(i64 (add i64 %46, (load i64, ptr (inttoptr i64 (add i64 %45, 64) to ptr))), i64 %23)
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 %23 to ptr)), (load i64, ptr (inttoptr i64 (add i64 %44, 16) to ptr))), label %"body.3.if", label %"body.3.endif"
after.3:
  %49 = ptrtoint i64 (i64, i64, i64)* @"allocate" to i64
  %50 = ptrtoint i64 (i64, i64, i64)* @"begin" to i64
  %51 = ptrtoint i64 (i64, i64)* @"release" to i64
  store i64 %10, ptr (inttoptr i64 %21 to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %21, 8) to ptr)
  store i64 %14, ptr (inttoptr i64 (add i64 %21, 16) to ptr)
  store i64 %49, ptr (inttoptr i64 (add i64 %21, 24) to ptr)
  store i64 %50, ptr (inttoptr i64 (add i64 %21, 32) to ptr)
  store i64 %51, ptr (inttoptr i64 (add i64 %21, 40) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %21, 48) to ptr)
  ; ... 3 more of the last 2 lines: eea2e895
  store i64 %11, ptr (inttoptr i64 (add i64 %21, 104) to ptr)
  br i1 (icmp eq i64 %8, (ptrtoint i64* @"_Py_NoneStruct" to i64)), label %"after.3.if", label %"after.3.else"
body.3.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
body.3.endif:
  store i64 -1, ptr (inttoptr i64 %23 to ptr)
  %52 = load i64, ptr (inttoptr i64 (add i64 %45, 56) to ptr)
  %53 = call i64 (inttoptr i64 %52 to i64 (i64, i64)*)(i64 (add i64 %46, (load i64, ptr (inttoptr i64 (add i64 %45, 64) to ptr))), i64 %23)
  br i1 (icmp slt i64 (load i64, ptr (inttoptr i64 %23 to ptr)), (load i64, ptr (inttoptr i64 (add i64 %44, 24) to ptr))), label %"body.3.endif.if", label %"body.3.endif.endif"
body.3.endif.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
body.3.endif.endif:
  %43 = add i64 %42, 1
  br label %"head.3"
after.3.if:
  %54 = load i64, ptr (inttoptr i64 %10 to ptr)
  %55 = and i64 %54, 65535
  %56 = call i32 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %11, 24) to ptr)) to i32 (i64, i64, i64)*)(i64 %55, i64 (lshr i64 %54, 32), i64 (add i64 %21, 8))
  br i1 (icmp ne i64 (sext i32 %56 to i64), 0), label %"after.3.if.if", label %"after.3.if.endif"
after.3.else:
  store i64 (call i64 @"PyLong_AsLongLong"(i64 %8)), ptr (inttoptr i64 (add i64 %21, 8) to ptr)
  br label %"after.3.endif"
after.3.endif:
  %57 = load i64, ptr (inttoptr i64 (add i64 %10, 176) to ptr)
  %58 = load i64, ptr (inttoptr i64 (add i64 %21, 8) to ptr)
  br i1 (and i1 (and i1 (xor i1 %13, -1), (icmp ne i64 %57, 0)), (icmp ne i64 %58, 0)), label %"after.3.endif.if", label %"after.3.endif.endif"
after.3.if.if:
  ret i64 0
after.3.if.endif:
  br label %"after.3.endif"
after.3.endif.if:
  store i64 0, ptr (inttoptr i64 %23 to ptr)
  %59 = icmp ne i64 (or i64 (sext i32 (call i32 (inttoptr i64 %57 to i32 (i64, i64)*)(i64 %58, i64 %23)) to i64), (load i64, ptr (inttoptr i64 %23 to ptr))), 0
  br i1 %59, label %"after.3.endif.if.if", label %"after.3.endif.if.endif"
after.3.endif.endif:
  %60 = call i64 @"PyTuple_New"(i64 %16)
  br i1 (icmp eq i64 %60, 0), label %"after.3.endif.endif.if", label %"after.3.endif.endif.endif"
after.3.endif.if.if:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 -1))
after.3.endif.if.endif:
  br label %"after.3.endif.endif"
after.3.endif.endif.if:
  ret i64 0
after.3.endif.endif.endif:
  store i64 %60, ptr (inttoptr i64 (add i64 %21, 80) to ptr)
  %61 = load i64, ptr (inttoptr i64 (add i64 %10, 144) to ptr)
  store i64 0, ptr (inttoptr i64 %22 to ptr)
  br i1 (icmp ne i64 %61, 0), label %"after.3.endif.endif.endif.if", label %"after.3.endif.endif.endif.endif"
after.3.endif.endif.endif.if:
  %62 = call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %10, 152) to ptr)) to i64 (i64)*)(i64 %22)
  br label %"after.3.endif.endif.endif.endif"
after.3.endif.endif.endif.endif:
  %63 = icmp ne i64 (load i64, ptr (inttoptr i64 %22 to ptr)), %61
  br i1 %63, label %"after.3.endif.endif.endif.endif.if", label %"after.3.endif.endif.endif.endif.endif"
after.3.endif.endif.endif.endif.if:
  %64 = call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %10, 160) to ptr)) to i64 (i64)*)(i64 %61)
  br label %"after.3.endif.endif.endif.endif.endif"
after.3.endif.endif.endif.endif.endif:
  %65 = call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %10, 112) to ptr)) to i64 (i64, i64)*)(i64 %19, i64 %21)
  br i1 %63, label %"after.3.endif.endif.endif.endif.endif.if", label %"after.3.endif.endif.endif.endif.endif.endif"
after.3.endif.endif.endif.endif.endif.if:
  %66 = call i64 (inttoptr i64 (load i64, ptr (inttoptr i64 (add i64 %10, 168) to ptr)) to i64 (i64)*)(i64 %22)
  br label %"after.3.endif.endif.endif.endif.endif.endif"
after.3.endif.endif.endif.endif.endif.endif:
  br label %"head.4"
head.4:
  %67 = phi  i64 [0, %"after.3.endif.endif.endif.endif.endif.endif"], [%68, %"body.4"]
  br i1 (icmp slt i64 %67, %24), label %"body.4", label %"after.4"
body.4:
  %69 = call i64 @"release"(i64 %21, i64 %67)
  %68 = add i64 %67, 1
  br label %"head.4"
after.4:
  %70 = and i1 (icmp sgt i64 (load i64, ptr (inttoptr i64 (add i64 %27, 8) to ptr)), 0), (icmp ne i64 (or i64 %65, (load i64, ptr (inttoptr i64 (add i64 %10, 224) to ptr))), 0)
  br i1 %70, label %"after.4.if", label %"after.4.endif"
after.4.if:
  store i64 %65, ptr (inttoptr i64 %27 to ptr)
  br i1 (icmp eq i64 (call i64 @"PyErr_Occurred"()), 0), label %"after.4.if.if", label %"after.4.if.endif"
after.4.endif:
  br i1 (icmp ne i64 %65, 0), label %"after.4.endif.if", label %"after.4.endif.endif"
after.4.if.if:
  %71 = call i64 @"PyBytes_FromStringAndSize"(i64 %27, i64 %25)
  store i64 %71, ptr (inttoptr i64 %23 to ptr)
  br i1 (icmp ne i64 %71, 0), label %"after.4.if.if.if", label %"after.4.if.if.endif"
after.4.if.endif:
  br i1 (icmp ne i64 (call i64 @"PyErr_Occurred"()), 0), label %"after.4.if.endif.if", label %"after.4.if.endif.endif"
after.4.if.if.if:
  %72 = call i64 @"Py_DecRef"(i64 (call i64 @"PyObject_Vectorcall"(i64 (load i64, ptr (inttoptr i64 (add i64 %10, 216) to ptr)), i64 %23, i64 1, i64 0)))
  %73 = call i64 @"Py_DecRef"(i64 %71)
  br label %"after.4.if.if.endif"
after.4.if.if.endif:
  br label %"after.4.if.endif"
after.4.if.endif.if:
  %74 = call i64 @"Py_DecRef"(i64 %60)
  ret i64 0
after.4.if.endif.endif:
  br label %"after.4.endif"
after.4.endif.if:
  %75 = call i64 @"Py_DecRef"(i64 %60)
  br i1 (icmp ne i64 (call i64 @"PyErr_Occurred"()), 0), label %"after.4.endif.if.if", label %"after.4.endif.if.endif"
after.4.endif.endif:
  %76 = select  i1 (icmp eq i64 %14, 0), i64 %60, i64 %5
  %77 = icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %10, 136) to ptr)), 0
  %78 = select  i1 %77, i64 %76, i64 (load i64, ptr (inttoptr i64 (add i64 %76, (add i64 (mul i64 0, 8), 24)) to ptr))
  %79 = call i64 @"Py_IncRef"(i64 %78)
  %80 = call i64 @"Py_DecRef"(i64 %60)
  ret i64 %78
after.4.endif.if.if:
  ret i64 0
after.4.endif.if.endif:
  ret i64 (call i64 @"PyLong_FromLongLong"(i64 %65))
}
declare i64 @"PyLong_AsSsize_t"(i64 %0)
@"_Py_NoneStruct" = external global i64
declare i64 @"PyErr_Occurred"()
declare i64 @"PyBytes_FromStringAndSize"(i64 %0, i64 %1)
define i64 @"bucketc_call"(i64 %0, i64 %1, i64 %2, i64 %3)
{
entry:
  %4 = ptrtoint i64* (alloca i64, i32 7) to i64
  %5 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 0, 8), 24)) to ptr)
  %6 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 1, 8), 24)) to ptr)
  %7 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 2, 8), 24)) to ptr)
  %8 = load i64, ptr (inttoptr i64 (add i64 %0, (add i64 (mul i64 3, 8), 24)) to ptr)
  br i1 (and i1 (icmp eq i64 %3, 0), (icmp sgt i64 %2, 0)), label %"entry.if", label %"entry.endif"
entry.if:
  %9 = call i64 @"PyDict_GetItem"(i64 %5, i64 (load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 %1 to ptr)), 8) to ptr)))
  br i1 (icmp ne i64 %9, 0), label %"entry.if.if", label %"entry.if.endif"
entry.endif:
  ret i64 (call i64 @"PyObject_Vectorcall"(i64 %7, i64 %1, i64 %2, i64 %3))
entry.if.if:
  %10 = call i64 @"PyTuple_New"(i64 %2)
  br i1 (icmp eq i64 %10, 0), label %"entry.if.if.if", label %"entry.if.if.endif"
entry.if.endif:
  br label %"entry.endif"
entry.if.if.if:
  ret i64 0
entry.if.if.endif:
  br label %"head"
head:
  %11 = phi  i64 [0, %"entry.if.if.endif"], [%12, %"body"]
  br i1 (icmp slt i64 %11, %2), label %"body", label %"after"
body:
  %13 = load i64, ptr (inttoptr i64 (add i64 %1, (mul i64 %11, 8)) to ptr)
  %14 = call i64 @"Py_IncRef"(i64 %13)
  %15 = call i64 @"PyTuple_SetItem"(i64 %10, i64 %11, i64 %13)
  %12 = add i64 %11, 1
  br label %"head"
after:
  %16 = load i64, ptr (inttoptr i64 (add i64 %9, (add i64 (mul i64 0, 8), 24)) to ptr)
  ; ... 5 more of the last 1 lines: 384385ea
  store i64 %16, ptr (inttoptr i64 %4 to ptr)
  store i64 %10, ptr (inttoptr i64 (add i64 %4, 8) to ptr)
  ; ... 5 more of the last 1 lines: 4fd53a32
  %22 = call i64 @"Py_IncRef"(i64 %9)
  %23 = call i64 @"PyObject_Vectorcall"(i64 %6, i64 %4, i64 7, i64 0)
  %24 = call i64 @"Py_DecRef"(i64 %9)
  %25 = call i64 @"Py_DecRef"(i64 %10)
  br i1 (icmp ne i64 %23, 0), label %"after.if", label %"after.endif"
after.if:
  br i1 (icmp ne i64 (load i64, ptr (inttoptr i64 (add i64 %23, 8) to ptr)), (ptrtoint i64* @"PyLong_Type" to i64)), label %"after.if.if", label %"after.if.endif"
after.endif:
  %26 = call i64 @"PyErr_Clear"()
  br label %"entry.if.endif"
after.if.if:
  ret i64 %23
after.if.endif:
  store i64 %23, ptr (inttoptr i64 %4 to ptr)
  br i1 (icmp sle i64 (call i64 @"PyLong_AsLongLong"(i64 %23)), -6), label %"after.if.endif.if", label %"after.if.endif.endif"
after.if.endif.if:
  %27 = call i64 @"PyObject_Vectorcall"(i64 %8, i64 %4, i64 1, i64 0)
  %28 = call i64 @"Py_DecRef"(i64 %23)
  ret i64 %27
after.if.endif.endif:
  %29 = call i64 @"Py_DecRef"(i64 %23)
  br label %"after.endif"
}
declare i64 @"PyDict_GetItem"(i64 %0, i64 %1)
@"PyLong_Type" = external global i64
define i64 @"bucketc_numpy_view"(i64 %0, i64 %1)
{
entry:
  %2 = sext i32 (load i32, ptr (inttoptr i64 (add i64 %0, 24) to ptr)) to i64
  %3 = load i64, ptr (inttoptr i64 (add i64 %0, 56) to ptr)
  %4 = load i64, ptr (inttoptr i64 (add i64 %0, 32) to ptr)
  %5 = sext i32 (load i32, ptr (inttoptr i64 (add i64 %3, 28) to ptr)) to i64
  %6 = select  i1 (icmp eq i64 %5, 3), i64 69632, i64 (select  i1 (icmp eq i64 %5, 1), i64 67584, i64 (select  i1 (icmp eq i64 %5, 0), i64 67590, i64 0))
  %7 = select  i1 (icmp eq i64 %5, 2), i64 67585, i64 (select  i1 (icmp eq i64 %5, 7), i64 81920, i64 (select  i1 (icmp eq i64 %5, 5), i64 73728, i64 %6))
  %8 = select  i1 (icmp eq i64 %5, 8), i64 81921, i64 (select  i1 (icmp eq i64 %5, 6), i64 73729, i64 (select  i1 (icmp eq i64 %5, 4), i64 69633, i64 %7))
  %9 = select  i1 (icmp eq i64 %5, 12), i64 81922, i64 (select  i1 (icmp eq i64 %5, 11), i64 73730, i64 (select  i1 (icmp eq i64 %5, 23), i64 69634, i64 %8))
  %10 = or i1 (or i1 (icmp eq i64 %9, 0), (icmp sgt i64 %2, 16)), (icmp eq i64 (sext i8 (load i8, ptr (inttoptr i64 (add i64 %3, 26) to ptr)) to i64), 62)
  br i1 %10, label %"entry.if", label %"entry.endif"
entry.if:
  ret i64 1
entry.endif:
  %11 = lshr i64 (and i64 %9, 65280), 11
  %12 = call i64 @"llvm.cttz.i64"(i64 %11, i1 0)
  br label %"head"
head:
  %13 = phi  i64 [0, %"entry.endif"], [%14, %"body.endif"]
  br i1 (icmp slt i64 %13, %2), label %"body", label %"after"
body:
  %15 = mul i64 %13, 8
  %16 = load i64, ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %0, 40) to ptr)), %15) to ptr)
  br i1 (and i1 (icmp sgt i64 (load i64, ptr (inttoptr i64 (add i64 %4, %15) to ptr)), 1), (icmp ne i64 (and i64 %16, (add i64 %11, -1)), 0)), label %"body.if", label %"body.endif"
after:
  store i64 (load i64, ptr (inttoptr i64 (add i64 %0, 16) to ptr)), ptr (inttoptr i64 %1 to ptr)
  store i64 1, ptr (inttoptr i64 (add i64 %1, 8) to ptr)
  store i64 0, ptr (inttoptr i64 (add i64 %1, 40) to ptr)
  store i32 (trunc i64 %2 to i32), ptr (inttoptr i64 (add i64 %1, 16) to ptr)
  store i32 (trunc i64 %9 to i32), ptr (inttoptr i64 (add i64 %1, 20) to ptr)
  store i64 %4, ptr (inttoptr i64 (add i64 %1, 24) to ptr)
  ret i64 0
body.if:
  ret i64 1
body.endif:
  store i64 (ashr i64 %16, %12), ptr (inttoptr i64 (add i64 (load i64, ptr (inttoptr i64 (add i64 %1, 32) to ptr)), %15) to ptr)
  %14 = add i64 %13, 1
  br label %"head"
}
declare i64 @"llvm.cttz.i64"(i64 %0, i1 %1)
