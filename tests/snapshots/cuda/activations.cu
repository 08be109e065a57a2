// t0 = sigmoid(exp(x[i0]))
// t1 = t0 * normal_cdf(t0)
// result[i0] = t1 * sigmoid(t1 * fma(t1 * t1, 0.0713548, 1.59577))
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const f16* x, f16* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<2>(x + i64(v2), v3);
  // Compute and store.
  const float v5 = low_float16(raw4.x);
  const float v6 = v5 * 0.7213475108146667f;
  const float v7 = fast_exp2(v6);
  const float v8 = v7 * v7;
  const float v9 = round_float16(v8);
  const float v10 = fmaf(v9, (-1.4426950216293335f), (-24.0f));
  const float v11 = fast_exp2(v10);
  const float v12 = v11 + 5.960464477539063e-08f;
  const float v13 = fast_reciprocal(v12);
  const float v14 = v13 * 5.960464477539063e-08f;
  const float v15 = round_float16(v14);
  const bool v16 = v15 < 0.0f;
  const float v17 = fabsf(v15);
  const float v18 = minimum(v17, 14.5f);
  const float v19 = fmaf(1.3374127583176687e-08f, v18, (-8.73365308962093e-07f));
  const float v20 = fmaf(v19, v18, 2.433558984193951e-05f);
  const float v21 = fmaf(v20, v18, (-0.00038215043605305254f));
  const float v22 = fmaf(v21, v18, 0.003795103169977665f);
  const float v23 = fmaf(v22, v18, (-0.025751691311597824f));
  const float v24 = fmaf(v23, v18, (-0.23072098195552826f));
  const float v25 = fmaf(v24, v18, (-0.5750234723091125f));
  const float v26 = fmaf(v25, v18, (-0.5f));
  const float v27 = fast_exp2(v26);
  const float v28 = v27 * v27;
  const float v29 = 1.0f - v28;
  const float v30 = v16 ? v28 : v29;
  const float v31 = v15 * v30;
  const float v32 = round_float16(v31);
  const float v33 = v32 * v32;
  const float v34 = fmaf(v33, 0.07135481387376785f, 1.5957691669464111f);
  const float v35 = v32 * v34;
  const float v36 = fmaf(v35, (-1.4426950216293335f), (-24.0f));
  const float v37 = fast_exp2(v36);
  const float v38 = v37 + 5.960464477539063e-08f;
  const float v39 = fast_reciprocal(v38);
  const float v40 = v39 * 5.960464477539063e-08f;
  const float v41 = v32 * v40;
  store<2>(result + i64(v2), v3, pack_float16(v41));
}
