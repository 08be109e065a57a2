define void @panels_6x8_k0(ptr %arguments, i64 %tile, i64 %worker) nounwind {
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
  ; ... 13 more of the last 1 lines: cb1981cd
  br label %head58
head58:
  %21 = phi i64 [0, %entry], [%22, %after65]
  br i1 (icmp slt i64 %21, 1), label %body59, label %after60
body59:
  br label %head63
head63:
  %23 = phi i64 [0, %body59], [%24, %after276]
  br i1 (icmp slt i64 %23, %7), label %body64, label %after65
body64:
  %25 = icmp slt i64 0, %8
  br i1 %25, label %then68, label %after69
then68:
  %26 = mul i64 (urem i64 %23, %10), %11
  %27 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %26), i64 %11)
  br label %head75
head75:
  %28 = phi i64 [0, %then68], [%29, %after91]
  br i1 (icmp slt i64 %28, %27), label %body76, label %after77
body76:
  %30 = add i64 %26, %28
  %31 = getelementptr float, ptr %3, i64 (mul i64 (add i64 %30, 6), %12)
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %31, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: 9c05a37a
  br label %head89
head89:
  %32 = phi i64 [0, %body76], [%33, %body90]
  br i1 (icmp slt i64 %32, 8), label %body90, label %after91
body90:
  %34 = mul i64 %30, %12
  %35 = sext i32 0 to i64
  %36 = add i64 %32, %35
  %37 = add i64 %34, %36
  %38 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 %36)), i64 4)), i64 0)) to i32
  %39 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %38, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %40 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %37), i32 %38)
  %41 = add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %32, %11)), (mul i64 %28, 8)), %35
  store <4 x float> %40, ptr (getelementptr float, ptr %4, i64 (add i64 %41, 384)), align 1
  %42 = add i64 %37, 4
  %43 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 8, i64 (add i64 %36, 4))), i64 4)), i64 0)) to i32
  %44 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %43, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  store <4 x float> (call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %42), i32 %43)), ptr (getelementptr float, ptr %4, i64 (add i64 %41, 388)), align 1
  %33 = add nsw i64 %32, 8
  br label %head89
after91:
  %29 = add nsw i64 %28, 1
  br label %head75
after77:
  br label %after69
after69:
  %45 = icmp slt i64 0, %14
  %46 = xor i1 %25, -1
  br i1 (and i1 %45, %46), label %then130, label %after131
then130:
  br label %head135
head135:
  %47 = phi i64 [0, %then130], [%48, %after142]
  br i1 (icmp slt i64 %47, 8), label %body136, label %after137
body136:
  br label %head140
head140:
  %49 = phi i64 [0, %body136], [%50, %after151]
  br i1 (icmp slt i64 %49, 8), label %body141, label %after142
body141:
  %51 = mul i64 (urem i64 %23, %10), %11
  %52 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %51), i64 %11)
  br label %head149
head149:
  %53 = phi i64 [0, %body141], [%54, %body150]
  br i1 (icmp slt i64 %53, %52), label %body150, label %after151
body150:
  %55 = add i64 %47, %49
  %56 = mul i64 (call i64 @llvm.smin.i64(i64 %55, i64 7)), %15
  %57 = mul i64 (add i64 %51, %53), %12
  %58 = add i64 %56, %57
  %59 = sext i32 0 to i64
  %60 = add i64 %58, %59
  %61 = trunc i64 (call i64 @llvm.smax.i64(i64 (call i64 @llvm.smin.i64(i64 (call i64 @llvm.ssub.sat.i64(i64 %52, i64 (add i64 %53, %59))), i64 4)), i64 0)) to i32
  %62 = icmp slt <4 x i32> <i32 0, i32 1, i32 2, i32 3>, (shufflevector <4 x i32> (insertelement <4 x i32> poison, i32 %61, i32 0), <4 x i32> poison, <4 x i32> zeroinitializer)
  %63 = call <4 x float> @load_first_v4f32(ptr (getelementptr float, ptr %3, i64 %60), i32 %61)
  %64 = getelementptr float, ptr %3, i64 (add i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %55, 1), i64 7)), %15), %57), %59)
  %65 = call <4 x float> @load_first_v4f32(ptr %64, i32 %61)
  ; ... 2 more of the last 2 lines: 7ceb7a04
  %70 = shufflevector <4 x float> %65, <4 x float> %65, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %71 = shufflevector <4 x float> %63, <4 x float> %63, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %72 = shufflevector <4 x float> %69, <4 x float> %69, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %73 = shufflevector <4 x float> %67, <4 x float> %67, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
  %74 = add <4 x i32> splat (i32 0), <i32 0, i32 1, i32 2, i32 3>
  %75 = icmp eq <4 x i32> (and <4 x i32> %74, splat (i32 1)), splat (i32 0)
  %76 = select <4 x i1> %75, <4 x float> %67, <4 x float> %72
  %77 = shufflevector <4 x float> %76, <4 x float> %76, <4 x i32> <i32 2, i32 3, i32 0, i32 1>
  ; ... 3 more of the last 2 lines: 09b0ca7f
  %84 = add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %47, %11)), (mul i64 %53, 8)), (add i64 %49, %59)
  %85 = add i64 %84, 384
  %86 = icmp eq <4 x i32> (and <4 x i32> %74, splat (i32 2)), splat (i32 0)
  store <4 x float> (select <4 x i1> %86, <4 x float> %78, <4 x float> %77), ptr (getelementptr float, ptr %4, i64 %85), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %82, <4 x float> %81), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 392)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %79, <4 x float> %76), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 400)), align 1
  store <4 x float> (select <4 x i1> %86, <4 x float> %83, <4 x float> %80), ptr (getelementptr float, ptr %4, i64 (add i64 %84, 408)), align 1
  %54 = add nsw i64 %53, 4
  br label %head149
after151:
  ; ... 2 more of the last 3 lines: a723f3e5
  br label %after131
after131:
  br i1 (and i1 (xor i1 %45, -1), %46), label %then232, label %after233
then232:
  br label %head236
head236:
  %87 = phi i64 [0, %then232], [%88, %after247]
  br i1 (icmp slt i64 %87, 8), label %body237, label %after238
body237:
  %89 = mul i64 (urem i64 %23, %10), %11
  %90 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %89), i64 %11)
  br label %head245
head245:
  %91 = phi i64 [0, %body237], [%92, %after252]
  br i1 (icmp slt i64 %91, %90), label %body246, label %after247
body246:
  br label %head250
head250:
  %93 = phi i64 [0, %body246], [%94, %body251]
  br i1 (icmp slt i64 %93, 8), label %body251, label %after252
body251:
  %95 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 (mul i64 (call i64 @llvm.smin.i64(i64 (add i64 %87, %93), i64 7)), %15), (mul i64 (add i64 %89, %91), %12))), align 1
  store float %95, ptr (getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (mul i64 %87, %11)), (mul i64 %91, 8)), %93), 384)), align 1
  %94 = add nsw i64 %93, 1
  br label %head250
after252:
  ; ... 2 more of the last 3 lines: 89976115
  br label %after233
after233:
  br label %head274
head274:
  %96 = phi i64 [0, %after233], [%97, %after1125]
  br i1 (icmp slt i64 %96, 6), label %body275, label %after276
body275:
  br label %head279
head279:
  %98 = phi i64 [0, %body275], [%99, %after801]
  br i1 (icmp slt i64 %98, 8), label %body280, label %after281
body280:
  %100 = mul i64 (urem i64 %23, %10), %11
  %101 = call i64 @llvm.smin.i64(i64 (sub i64 %9, %100), i64 %11)
  %102 = add i64 %100, %101
  %103 = icmp eq i64 %102, %9
  %104 = select i1 %103, i64 8, i64 0
  br i1 (and i1 %25, (icmp slt i64 %104, 8)), label %then284, label %after285
then284:
  %105 = call i64 @llvm.smin.i64(i64 %11, i64 %11)
  br label %head296
head296:
  %106 = phi i64 [0, %then284], [%107, %body297]
  br i1 (icmp slt i64 %106, %105), label %body297, label %after298
body297:
  %108 = getelementptr float, ptr %3, i64 (add i64 (mul i64 %104, %15), (mul i64 (add i64 (select i1 %103, i64 0, i64 %102), %106), %12))
  call void @llvm.prefetch.p0(ptr (getelementptr i8, ptr %108, i64 0), i32 0, i32 2, i32 1)
  ; ... 4 more of the last 1 lines: 2aa1b476
  %107 = add nsw i64 %106, 1
  br label %head296
after298:
  br label %after285
after285:
  %109 = sub i64 8, %98
  br i1 (icmp sle i64 %109, 4), label %then313, label %after314
then313:
  %110 = sub i64 %101, (urem i64 %101, 2)
  %111 = mul i64 %worker, %13
  %112 = add i64 %111, (mul i64 %98, %11)
  %113 = sext i32 0 to i64
  %114 = add i64 (call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)), -1
  %115 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %114, i64 0))), %16
  ; ... 5 more of the last 1 lines: 79b3b8e1
  %121 = icmp slt i64 0, %23
  %122 = add i64 (add i64 %111, (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), %98
  %123 = add i64 %122, %113
  %124 = add i64 %123, 64
  ; ... 4 more of the last 1 lines: b90b0fe2
  %129 = xor i1 %121, -1
  call void @apart357(ptr %1, ptr %2, ptr %4, ptr %5, i64 %110, i64 %112, i64 %115, i64 %100, i64 %17, i64 %116, i64 %117, i64 %118, i64 %119, i64 %120, i64 %101, i1 %121, i64 %122, i1 %129)
  br label %after314
after314:
  %130 = icmp slt i64 4, %109
  %131 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br i1 (and i1 (and i1 %130, (icmp slt i64 0, %131)), (icmp sle i64 %131, 2)), label %then555, label %after556
then555:
  %132 = mul i64 %worker, %13
  %133 = add i64 %132, (mul i64 %98, %11)
  %134 = sext i32 0 to i64
  %135 = add i64 %131, -1
  %136 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %135, i64 0))), %16
  %137 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %135, i64 1))), %16
  %138 = icmp slt i64 0, %23
  %139 = add i64 (add i64 %132, (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), %98
  %140 = add i64 %139, %134
  %141 = add i64 %140, 4
  %142 = add i64 %140, 64
  %143 = add i64 %140, 68
  call void @apart586(ptr %1, ptr %2, ptr %4, ptr %5, i64 %101, i64 %133, i64 %136, i64 %100, i64 %17, i64 %137, i1 %138, i64 %139, i1 (xor i1 %138, -1))
  br label %after556
after556:
  br i1 (and i1 (and i1 %130, (icmp slt i64 2, %131)), (icmp sle i64 %131, 4)), label %then653, label %after654
then653:
  %144 = mul i64 %worker, %13
  %145 = add i64 %144, (mul i64 %98, %11)
  %146 = sext i32 0 to i64
  %147 = add i64 %131, -1
  %148 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %147, i64 0))), %16
  %149 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %147, i64 1))), %16
  %150 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %147, i64 2))), %16
  %151 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %147, i64 3))), %16
  %152 = icmp slt i64 0, %23
  %153 = add i64 (add i64 %144, (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), %98
  %154 = add i64 %153, %146
  %155 = add i64 %154, 4
  ; ... 6 more of the last 1 lines: 09ebbaf7
  call void @apart691(ptr %1, ptr %2, ptr %4, ptr %5, i64 %101, i64 %145, i64 %148, i64 %100, i64 %17, i64 %149, i64 %150, i64 %151, i1 %152, i64 %153, i1 (xor i1 %152, -1))
  br label %after654
after654:
  br i1 (and i1 (and i1 %130, (icmp slt i64 4, %131)), (icmp sle i64 %131, 6)), label %then800, label %after801
then800:
  %162 = sub i64 %101, (urem i64 %101, 2)
  %163 = mul i64 %worker, %13
  %164 = add i64 %163, (mul i64 %98, %11)
  %165 = sext i32 0 to i64
  %166 = add i64 %131, -1
  %167 = mul i64 (add i64 %96, (call i64 @llvm.smin.i64(i64 %166, i64 0))), %16
  ; ... 5 more of the last 1 lines: 5f9ff9a9
  %173 = icmp slt i64 0, %23
  %174 = add i64 (add i64 %163, (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), %98
  %175 = add i64 %174, %165
  %176 = add i64 %175, 4
  ; ... 10 more of the last 1 lines: fd8d8f71
  %187 = xor i1 %173, -1
  call void @apart850(ptr %1, ptr %2, ptr %4, ptr %5, i64 %162, i64 %164, i64 %167, i64 %100, i64 %17, i64 %168, i64 %169, i64 %170, i64 %171, i64 %172, i64 %101, i1 %173, i64 %174, i1 %187)
  br label %after801
after801:
  %99 = add nsw i64 %98, 8
  br label %head279
after281:
  br i1 (icmp eq i64 %23, (add i64 %7, -1)), label %then1124, label %after1125
then1124:
  br i1 (icmp slt i64 0, %18), label %then1128, label %after1129
then1128:
  %188 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head1133
head1133:
  %189 = phi i64 [0, %then1128], [%190, %after1140]
  br i1 (icmp slt i64 %189, %188), label %body1134, label %after1135
body1134:
  br label %head1138
head1138:
  %191 = phi i64 [0, %body1134], [%192, %body1139]
  br i1 (icmp slt i64 %191, 8), label %body1139, label %after1140
body1139:
  %193 = sext i32 0 to i64
  %194 = add i64 %191, %193
  %195 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %189, 64)), %194)
  %196 = load <4 x float>, ptr %195, align 1
  %197 = add i64 (mul i64 (add i64 %96, %189), %19), (add i64 %194, %193)
  store <4 x float> (fadd <4 x float> %196, splat (float 0x0000000000000000)), ptr (getelementptr float, ptr %6, i64 %197), align 1
  %192 = add nsw i64 %191, 4
  br label %head1138
after1140:
  %190 = add nsw i64 %189, 1
  br label %head1133
after1135:
  br label %after1129
after1129:
  br i1 (icmp slt i64 %18, 1), label %then1163, label %after1164
then1163:
  %198 = call i64 @llvm.smin.i64(i64 (sub i64 6, %96), i64 6)
  br label %head1168
head1168:
  %199 = phi i64 [0, %then1163], [%200, %after1175]
  br i1 (icmp slt i64 %199, %198), label %body1169, label %after1170
body1169:
  br label %head1173
head1173:
  %201 = phi i64 [0, %body1169], [%202, %body1174]
  br i1 (icmp slt i64 %201, 8), label %body1174, label %after1175
body1174:
  %203 = getelementptr float, ptr %4, i64 (add i64 (add i64 (add i64 (mul i64 %worker, %13), (select i1 (icmp slt i64 1, %7), i64 (mul i64 %96, 64), i64 0)), (mul i64 %199, 64)), %201)
  %204 = load float, ptr %203, align 1
  store float (fadd float %204, 0x0000000000000000), ptr (getelementptr float, ptr %6, i64 (add i64 (mul i64 (add i64 %96, %199), %19), (mul i64 %201, %20))), align 1
  %202 = add nsw i64 %201, 1
  br label %head1173
after1175:
  %200 = add nsw i64 %199, 1
  br label %head1168
after1170:
  br label %after1164
after1164:
  br label %after1125
after1125:
  %97 = add nsw i64 %96, 6
  br label %head274
after276:
  %24 = add nsw i64 %23, 1
  br label %head63
after65:
  %22 = add nsw i64 %21, 1
  br label %head58
after60:
  ret void
}
declare i64 @llvm.smin.i64(i64, i64)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
define internal <4 x float> @load_first_v4f32(ptr %place, i32 %count) alwaysinline {
entry:
  %is_whole = icmp eq i32 %count, 4
  br i1 %is_whole, label %whole, label %part
whole:
  %all = load <4 x float>, ptr %place, align 1
  ret <4 x float> %all
part:
  %bit1 = and i32 %count, 1
  %has1 = icmp ne i32 %bit1, 0
  br i1 %has1, label %with1, label %without1
with1:
  %start1 = and i32 %count, -2
  %at1 = getelementptr float, ptr %place, i32 %start1
  %piece1 = load <1 x float>, ptr %at1, align 1
  %long1 = shufflevector <1 x float> %piece1, <1 x float> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
without1:
  %short1 = shufflevector <1 x float> zeroinitializer, <1 x float> zeroinitializer, <2 x i32> <i32 0, i32 1>
  br label %after1
after1:
  %rest1 = phi <2 x float> [%long1, %with1], [%short1, %without1]
  %bit2 = and i32 %count, 2
  %has2 = icmp ne i32 %bit2, 0
  br i1 %has2, label %with2, label %without2
with2:
  %start2 = and i32 %count, -4
  %at2 = getelementptr float, ptr %place, i32 %start2
  %piece2 = load <2 x float>, ptr %at2, align 1
  %long2 = shufflevector <2 x float> %piece2, <2 x float> %rest1, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
without2:
  %short2 = shufflevector <2 x float> %rest1, <2 x float> zeroinitializer, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  br label %after2
after2:
  %rest2 = phi <4 x float> [%long2, %with2], [%short2, %without2]
  ret <4 x float> %rest2
}
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>)
define internal void @apart357(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13, i64 %14, i1 %15, i64 %16, i1 %17) noinline nounwind {
entry:
  br label %head358
head358:
  %18 = phi i64 [0, %entry], [%19, %body359]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body359]
  ; ... 5 more of the last 1 lines: 5aca8587
  br i1 (icmp slt i64 %18, %4), label %body359, label %after360
body359:
  %32 = add i64 (add i64 %5, (mul i64 %18, 8)), (sext i32 0 to i64)
  %33 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %32, 384)), align 1
  %34 = add i64 %7, %18
  %35 = mul i64 %34, %8
  %36 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %35)), align 1
  ; ... 5 more of the last 1 lines: 7cb83d6d
  %42 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %32, 392)), align 1
  %43 = mul i64 (add i64 %34, 1), %8
  %44 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %43)), align 1
  ; ... 5 more of the last 1 lines: 80855404
  %19 = add nsw i64 %18, 2
  %50 = shufflevector <4 x float> (insertelement <4 x float> poison, float %36, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %51 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %50, <4 x float> %33, <4 x float> %20)
  ; ... 11 more of the last 2 lines: f37c9374
  br label %head358
after360:
  br label %head456
head456:
  %68 = phi i64 [%4, %after360], [%69, %body457]
  %70 = phi <4 x float> [%20, %after360], [%71, %body457]
  ; ... 5 more of the last 1 lines: d5d9a8f3
  br i1 (icmp slt i64 %68, %14), label %body457, label %after458
body457:
  %82 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 (add i64 (add i64 %5, (mul i64 %68, 8)), (sext i32 0 to i64)), 384)), align 1
  %83 = mul i64 (add i64 %7, %68), %8
  %84 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %83)), align 1
  ; ... 5 more of the last 1 lines: d24ee312
  %69 = add nsw i64 %68, 1
  %90 = shufflevector <4 x float> (insertelement <4 x float> poison, float %84, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %71 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %90, <4 x float> %82, <4 x float> %70)
  ; ... 5 more of the last 2 lines: 2f89d9fe
  br label %head456
after458:
  br i1 %15, label %then513, label %after514
then513:
  %96 = add i64 %16, (sext i32 0 to i64)
  %97 = getelementptr float, ptr %2, i64 %96
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %97, align 1), %70), ptr %97, align 1
  %98 = getelementptr float, ptr %2, i64 (add i64 %96, 64)
  ; ... 4 more of the last 2 lines: 4332fbc3
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %102, align 1), %80), ptr %102, align 1
  br label %after514
after514:
  br i1 %17, label %then540, label %after541
then540:
  %103 = add i64 %16, (sext i32 0 to i64)
  store <4 x float> %70, ptr (getelementptr float, ptr %2, i64 %103), align 1
  store <4 x float> %72, ptr (getelementptr float, ptr %2, i64 (add i64 %103, 64)), align 1
  ; ... 4 more of the last 1 lines: 50a96bcb
  br label %after541
after541:
  ret void
}
define internal void @apart586(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i1 %10, i64 %11, i1 %12) noinline nounwind {
entry:
  br label %head587
head587:
  %13 = phi i64 [0, %entry], [%14, %body588]
  %15 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%16, %body588]
  %17 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%18, %body588]
  %19 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%20, %body588]
  %21 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%22, %body588]
  br i1 (icmp slt i64 %13, %4), label %body588, label %after589
body588:
  %23 = add i64 (add i64 %5, (mul i64 %13, 8)), (sext i32 0 to i64)
  %24 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %23, 384)), align 1
  %25 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %23, 388)), align 1
  %26 = mul i64 (add i64 %7, %13), %8
  %27 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %26)), align 1
  %28 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %9, %26)), align 1
  %14 = add nsw i64 %13, 1
  %29 = shufflevector <4 x float> (insertelement <4 x float> poison, float %27, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %16 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %29, <4 x float> %24, <4 x float> %15)
  %18 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %29, <4 x float> %25, <4 x float> %17)
  %30 = shufflevector <4 x float> (insertelement <4 x float> poison, float %28, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %20 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %30, <4 x float> %24, <4 x float> %19)
  %22 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %30, <4 x float> %25, <4 x float> %21)
  br label %head587
after589:
  br i1 %10, label %then623, label %after624
then623:
  %31 = add i64 %11, (sext i32 0 to i64)
  %32 = getelementptr float, ptr %2, i64 %31
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %32, align 1), %15), ptr %32, align 1
  %33 = getelementptr float, ptr %2, i64 (add i64 %31, 4)
  ; ... 2 more of the last 2 lines: 943fc8a6
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %35, align 1), %21), ptr %35, align 1
  br label %after624
after624:
  br i1 %12, label %then642, label %after643
then642:
  %36 = add i64 %11, (sext i32 0 to i64)
  store <4 x float> %15, ptr (getelementptr float, ptr %2, i64 %36), align 1
  store <4 x float> %17, ptr (getelementptr float, ptr %2, i64 (add i64 %36, 4)), align 1
  store <4 x float> %19, ptr (getelementptr float, ptr %2, i64 (add i64 %36, 64)), align 1
  store <4 x float> %21, ptr (getelementptr float, ptr %2, i64 (add i64 %36, 68)), align 1
  br label %after643
after643:
  ret void
}
define internal void @apart691(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i1 %12, i64 %13, i1 %14) noinline nounwind {
entry:
  br label %head692
head692:
  %15 = phi i64 [0, %entry], [%16, %body693]
  %17 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%18, %body693]
  ; ... 7 more of the last 1 lines: 7e2de240
  br i1 (icmp slt i64 %15, %4), label %body693, label %after694
body693:
  %33 = add i64 (add i64 %5, (mul i64 %15, 8)), (sext i32 0 to i64)
  %34 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %33, 384)), align 1
  %35 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %33, 388)), align 1
  %36 = mul i64 (add i64 %7, %15), %8
  %37 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %36)), align 1
  %38 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %9, %36)), align 1
  %39 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %10, %36)), align 1
  %40 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %11, %36)), align 1
  %16 = add nsw i64 %15, 1
  %41 = shufflevector <4 x float> (insertelement <4 x float> poison, float %37, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %18 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %41, <4 x float> %34, <4 x float> %17)
  %20 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %41, <4 x float> %35, <4 x float> %19)
  ; ... 3 more of the last 3 lines: 4d6565a8
  br label %head692
after694:
  br i1 %12, label %then746, label %after747
then746:
  %45 = add i64 %13, (sext i32 0 to i64)
  %46 = getelementptr float, ptr %2, i64 %45
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %46, align 1), %17), ptr %46, align 1
  %47 = getelementptr float, ptr %2, i64 (add i64 %45, 4)
  ; ... 6 more of the last 2 lines: 7d0d68d7
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %53, align 1), %31), ptr %53, align 1
  br label %after747
after747:
  br i1 %14, label %then781, label %after782
then781:
  %54 = add i64 %13, (sext i32 0 to i64)
  store <4 x float> %17, ptr (getelementptr float, ptr %2, i64 %54), align 1
  store <4 x float> %19, ptr (getelementptr float, ptr %2, i64 (add i64 %54, 4)), align 1
  ; ... 6 more of the last 1 lines: f51f4b41
  br label %after782
after782:
  ret void
}
define internal void @apart850(ptr %0, ptr %1, ptr %2, ptr %3, i64 %4, i64 %5, i64 %6, i64 %7, i64 %8, i64 %9, i64 %10, i64 %11, i64 %12, i64 %13, i64 %14, i1 %15, i64 %16, i1 %17) noinline nounwind {
entry:
  br label %head851
head851:
  %18 = phi i64 [0, %entry], [%19, %body852]
  %20 = phi <4 x float> [splat (float 0x0000000000000000), %entry], [%21, %body852]
  ; ... 11 more of the last 1 lines: e5832799
  br i1 (icmp slt i64 %18, %4), label %body852, label %after853
body852:
  %44 = add i64 (add i64 %5, (mul i64 %18, 8)), (sext i32 0 to i64)
  %45 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %44, 384)), align 1
  %46 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %44, 388)), align 1
  %47 = add i64 %7, %18
  %48 = mul i64 %47, %8
  %49 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %48)), align 1
  ; ... 5 more of the last 1 lines: f9bea871
  %55 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %44, 392)), align 1
  %56 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %44, 396)), align 1
  %57 = mul i64 (add i64 %47, 1), %8
  %58 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %57)), align 1
  ; ... 5 more of the last 1 lines: 6398f13a
  %19 = add nsw i64 %18, 2
  %64 = shufflevector <4 x float> (insertelement <4 x float> poison, float %49, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %65 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %64, <4 x float> %45, <4 x float> %20)
  %66 = shufflevector <4 x float> (insertelement <4 x float> poison, float %58, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %21 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %66, <4 x float> %55, <4 x float> %65)
  %23 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %66, <4 x float> %56, <4 x float> (call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %64, <4 x float> %46, <4 x float> %22)))
  ; ... 5 more of the last 5 lines: aef0f845
  br label %head851
after853:
  br label %head973
head973:
  %82 = phi i64 [%4, %after853], [%83, %body974]
  %84 = phi <4 x float> [%20, %after853], [%85, %body974]
  ; ... 11 more of the last 1 lines: 46f326f9
  br i1 (icmp slt i64 %82, %14), label %body974, label %after975
body974:
  %108 = add i64 (add i64 %5, (mul i64 %82, 8)), (sext i32 0 to i64)
  %109 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %108, 384)), align 1
  %110 = load <4 x float>, ptr (getelementptr float, ptr %2, i64 (add i64 %108, 388)), align 1
  %111 = mul i64 (add i64 %7, %82), %8
  %112 = load float, ptr (getelementptr float, ptr %3, i64 (add i64 %6, %111)), align 1
  ; ... 5 more of the last 1 lines: fc92b3fa
  %83 = add nsw i64 %82, 1
  %118 = shufflevector <4 x float> (insertelement <4 x float> poison, float %112, i32 0), <4 x float> poison, <4 x i32> zeroinitializer
  %85 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %118, <4 x float> %109, <4 x float> %84)
  %87 = call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %118, <4 x float> %110, <4 x float> %86)
  ; ... 5 more of the last 3 lines: 12edb2aa
  br label %head973
after975:
  br i1 %15, label %then1045, label %after1046
then1045:
  %124 = add i64 %16, (sext i32 0 to i64)
  %125 = getelementptr float, ptr %2, i64 %124
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %125, align 1), %84), ptr %125, align 1
  %126 = getelementptr float, ptr %2, i64 (add i64 %124, 4)
  ; ... 10 more of the last 2 lines: 5f52c120
  store <4 x float> (fadd <4 x float> (load <4 x float>, ptr %136, align 1), %106), ptr %136, align 1
  br label %after1046
after1046:
  br i1 %17, label %then1096, label %after1097
then1096:
  %137 = add i64 %16, (sext i32 0 to i64)
  store <4 x float> %84, ptr (getelementptr float, ptr %2, i64 %137), align 1
  store <4 x float> %86, ptr (getelementptr float, ptr %2, i64 (add i64 %137, 4)), align 1
  ; ... 10 more of the last 1 lines: 186bb1c8
  br label %after1097
after1097:
  ret void
}
