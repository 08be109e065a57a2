// t0 = (((x[i0] + y[i0]) - y[i0]) * y[i0]) / y[i0]
// t1 = minimum(maximum(abs(negative(t0)), y[i0]), y[i0])
// t2 = where(t1 == y[i0], t1, y[i0])
// t3 = where(t2 != y[i0], t2, y[i0])
// t4 = where(t3 < y[i0], t3, y[i0])
// t5 = floor_divide(sign(where(t4 <= y[i0], t4, y[i0])), y[i0])
// t6 = rsqrt(sqrt(round(trunc(ceil(floor(remainder(t5, y[i0])))))))
// result[i0] = nextafter(copysign(t6, y[i0]), y[i0])
// Group 0, in the bucket: dense
extern "C" __global__ void __launch_bounds__(128)
flat_scalars_x1_k0(const float* x, const float* y, float* result, i32 N) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  let_next_launch_start();
  // Load the operands.
  const i32 v1 = tile * 128;
  const i32 v2 = v1 + thread;
  const bool v3 = v2 < N;
  wait_for_earlier_launches();
  const auto raw4 = load<4>(x + i64(v2), v3);
  const auto raw5 = load<4>(y + i64(v2), v3);
  // Compute and store.
  const float v6 = bitcast<float>(raw5.x);
  const bool v7 = v6 == 0.0f;
  const float v8 = bitcast<float>(raw4.x);
  const float v9 = v8 + v6;
  const float v10 = v9 - v6;
  const float v11 = v10 * v6;
  const float v12 = v11 / v6;
  const float v13 = -v12;
  const float v14 = fabsf(v13);
  const float v15 = maximum(v14, v6);
  const float v16 = minimum(v15, v6);
  const bool v17 = v16 == v6;
  const float v18 = v17 ? v16 : v6;
  const bool v19 = v18 != v6;
  const float v20 = v19 ? v18 : v6;
  const bool v21 = v20 < v6;
  const float v22 = v21 ? v20 : v6;
  const bool v23 = v22 <= v6;
  const float v24 = v23 ? v22 : v6;
  const bool v25 = 0.0f < v24;
  const bool v26 = v24 < 0.0f;
  const float v27 = fabsf(v24);
  const float v28 = v26 ? (-1.0f) : v27;
  const float v29 = v25 ? 1.0f : v28;
  const float v30 = v29 / v6;
  const float v31 = fmodf(v29, v6);
  const bool v32 = v31 == 0.0f;
  const bool v33 = !v32;
  const bool v34 = v6 < 0.0f;
  const bool v35 = v31 < 0.0f;
  const bool v36 = v34 ^ v35;
  const bool v37 = v33 & v36;
  const float v38 = v29 - v31;
  const float v39 = v38 / v6;
  const float v40 = v39 - 1.0f;
  const float v41 = v37 ? v40 : v39;
  const bool v42 = v41 == 0.0f;
  const float v43 = copysignf(0.0f, v30);
  const float v44 = floorf(v41);
  const float v45 = v41 - v44;
  const bool v46 = 0.5f < v45;
  const float v47 = v44 + 1.0f;
  const float v48 = v46 ? v47 : v44;
  const float v49 = v42 ? v43 : v48;
  const float v50 = v7 ? v30 : v49;
  const float v51 = fmodf(v50, v6);
  const bool v52 = v51 == 0.0f;
  const float v53 = copysignf(0.0f, v6);
  const bool v54 = !v52;
  const bool v55 = v51 < 0.0f;
  const bool v56 = v34 ^ v55;
  const bool v57 = v54 & v56;
  const float v58 = v51 + v6;
  const float v59 = v57 ? v58 : v51;
  const float v60 = v52 ? v53 : v59;
  const float v61 = floorf(v60);
  const float v62 = ceilf(v61);
  const float v63 = truncf(v62);
  const float v64 = rintf(v63);
  const float v65 = sqrtf(v64);
  const float v66 = rsqrtf(v65);
  const float v67 = copysignf(v66, v6);
  const float v68 = nextafterf(v67, v6);
  store<4>(result + i64(v2), v3, bitcast<u32>(v68));
}
