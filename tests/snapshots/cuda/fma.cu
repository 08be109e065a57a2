// result[i0, i1] = sum(a[i0, i2] * w[i1, i2] over i2)
// Group 0, in the bucket: rows_along_k and columns_along_k
extern "C" __global__ void __launch_bounds__(64, 4)
fma_kk_16x32x2_k0(
    const u64* a,
    const u64* w,
    double* result,
    u32 div_magic,  // to divide by max(min((M + 15) // 16, 128), 1)
    u32 div_shift,  // to divide by max(min((M + 15) // 16, 128), 1)
    i32 divisor,  // min((M + 15) // 16, 128)
    i32 tiles_down,  // (M + 15) // 16
    i32 k_steps,  // (K + 15) // 16
    i64 size,  // -2*((K + 1) // 2)*less(1, M) + less(1, M)*a.stride0 + 2*((K + 1) // 2)
    i32 K,
    i32 M,
    i64 w_stride0,
    i32 in_vectors,  // less(max(-result.stride1 + 1, result.stride1 - 1) + (result.address) % 16 + 8*((result.stride0) % 2), 1)
    i64 result_stride0,
    i64 result_stride1
) {
  const i32 tile = blockIdx.x, thread = threadIdx.x;
  const u32 arena = shared_address(arena_bytes);
  // Set up each stage's mbarriers.
  if (thread == 0) {
    open_signals(arena + 12288, 2, 64);
    open_signals(arena + 12304, 2, 64);
  }
  __syncthreads();
  const u32 v1 = __umulhi(u32(tile), div_magic);
  const u32 v2 = v1 + u32(tile);
  const u32 v3 = v2 >> div_shift;
  const i32 v4 = i32(v3) * 128;
  const i32 v5 = i32(v3) * divisor;
  const i32 v6 = tile - v5;
  const i32 v7 = tiles_down - v4;
  const i32 v8 = minimum(v7, 128);
  const u32 v9 = u32(v6) % u32(v8);
  const i32 v10 = v4 + i32(v9);
  const i32 v11 = v10 * 16;
  i32 v12 = v11; asm volatile("" : "+r"(v12));
  const u32 v13 = u32(v6) / u32(v8);
  const i32 v14 = i32(v13) * 32;
  i32 v15 = v14; asm volatile("" : "+r"(v15));
  // Start to load the first stages.
  const i32 v16 = minimum(k_steps, 1);
  #pragma unroll 1
  for (i32 early = 0; early < v16; early += 1) {
    const u32 v17 = u32(early) % u32(2);
    const u32 v18 = u32(early) / u32(2);
    wait_for(arena + 12304 + 8 * i32(v17), ~i32(v18) & 1);
    const i32 v19 = i32(v17) * 6144;
    const u32 v20 = u32(thread) / u32(8);
    const i32 v21 = i32(v20) * 128;
    const u32 v22 = u32(thread) % u32(8);
    const i32 v23 = i32(v22) ^ i32(v20);
    const i32 v24 = v23 * 16;
    const i32 v25 = v21 + v24;
    const i32 v26 = v19 + v25;
    const i32 v27 = v12 + i32(v20);
    const i64 v28 = i64(v27) * size;
    const i32 v29 = early * 16;
    const i32 v30 = i32(v22) * 2;
    const i32 v31 = v29 + v30;
    const i64 v32 = v28 + i64(v31);
    const i32 v33 = K - v31;
    const i32 v34 = maximum(v33, 0);
    const i32 v35 = minimum(v34, 2);
    const i32 v36 = v35 * 8;
    const bool v37 = v27 < M;
    const bool v38 = 0 < v34;
    const bool v39 = v37 & v38;
    copy_vector_part(arena + v26 + 0, a + v32 + 0, v36, v39);
    const i64 v40 = size * i64(8);
    const i64 v41 = v32 + v40;
    const i32 v42 = v27 + 8;
    const bool v43 = v42 < M;
    const bool v44 = v43 & v38;
    copy_vector_part(arena + v26 + 1024, a + v41 + 0, v36, v44);
    const i32 v45 = v15 + i32(v20);
    const i64 v46 = i64(v45) * w_stride0;
    const i64 v47 = v46 + i64(v31);
    const bool v48 = v45 < 32;
    const bool v49 = v48 & v38;
    copy_vector_part(arena + v26 + 2048, w + v47 + 0, v36, v49);
    const i64 v50 = w_stride0 * i64(8);
    const i64 v51 = v47 + v50;
    const i32 v52 = v45 + 8;
    // ... 2 more of the last 6 lines: db45e92c
    const bool v63 = v62 < 32;
    const bool v64 = v63 & v38;
    copy_vector_part(arena + v26 + 5120, w + v61 + 0, v36, v64);
    arrive_after_copies(arena + 12288 + 8 * i32(v17));
  }
  // The main loop.
  double acc_0 = 0.0;
  // ... 7 more of the last 1 lines: 6fa1f6fe
  #pragma unroll 1
  for (i32 iteration = 0; iteration < k_steps; iteration += 1) {
    // Start to load a later stage.
    const i32 v65 = iteration + 1;
    const bool v66 = v65 < k_steps;
    if (v66) {
      const u32 v67 = u32(v65) % u32(2);
      const u32 v68 = u32(v65) / u32(2);
      wait_for(arena + 12304 + 8 * i32(v67), ~i32(v68) & 1);
      const i32 v69 = i32(v67) * 6144;
      const u32 v70 = u32(thread) / u32(8);
      const i32 v71 = i32(v70) * 128;
      const u32 v72 = u32(thread) % u32(8);
      const i32 v73 = i32(v72) ^ i32(v70);
      const i32 v74 = v73 * 16;
      const i32 v75 = v71 + v74;
      const i32 v76 = v69 + v75;
      const i32 v77 = v12 + i32(v70);
      const i64 v78 = i64(v77) * size;
      const i32 v79 = iteration * 16;
      const i32 v80 = i32(v72) * 2;
      const i32 v81 = v79 + v80;
      const i64 v82 = v78 + i64(v81);
      const i32 v83 = K - v81;
      const i32 v84 = v83 + i32(-16);
      const i32 v85 = maximum(v84, 0);
      const i32 v86 = minimum(v85, 2);
      const i32 v87 = v86 * 8;
      const bool v88 = v77 < M;
      const bool v89 = 0 < v85;
      const bool v90 = v88 & v89;
      copy_vector_part(arena + v76 + 0, a + v82 + 16, v87, v90);
      const i64 v91 = size * i64(8);
      const i64 v92 = v82 + v91;
      const i32 v93 = v77 + 8;
      const bool v94 = v93 < M;
      const bool v95 = v94 & v89;
      copy_vector_part(arena + v76 + 1024, a + v92 + 16, v87, v95);
      const i32 v96 = v15 + i32(v70);
      const i64 v97 = i64(v96) * w_stride0;
      const i64 v98 = v97 + i64(v81);
      const bool v99 = v96 < 32;
      const bool v100 = v99 & v89;
      copy_vector_part(arena + v76 + 2048, w + v98 + 16, v87, v100);
      const i64 v101 = w_stride0 * i64(8);
      const i64 v102 = v98 + v101;
      const i32 v103 = v96 + 8;
      // ... 2 more of the last 6 lines: 7f7b6ece
      const bool v114 = v113 < 32;
      const bool v115 = v114 & v89;
      copy_vector_part(arena + v76 + 5120, w + v112 + 16, v87, v115);
      arrive_after_copies(arena + 12288 + 8 * i32(v67));
    }
    // Wait for this stage.
    const u32 v116 = u32(iteration) % u32(2);
    const u32 v117 = u32(iteration) / u32(2);
    wait_for(arena + 12288 + 8 * i32(v116), i32(v117) & 1);
    // Multiply its tiles.
    double acc_8 = acc_0;
    // ... 7 more of the last 1 lines: 9dde28f5
    #pragma unroll 1
    for (i32 k = 0; k < 8; k += 1) {
      const i32 v118 = i32(v116) * 6144;
      const u32 v119 = u32(thread) / u32(8);
      const i32 v120 = i32(v119) * 128;
      const i32 v121 = k ^ i32(v119);
      const i32 v122 = v121 * 16;
      const i32 v123 = v120 + v122;
      const i32 v124 = v118 + v123;
      const u32 v125 = u32(v124) / u32(8);
      const i32 v126 = i32(v125) * 8;
      const uint4 raw127 = load_shared<16>(arena + v126 + 0, true);
      const uint4 raw128 = load_shared<16>(arena + v126 + 1024, true);
      const u32 v129 = u32(thread) % u32(8);
      const i32 v130 = i32(v129) * 128;
      const i32 v131 = k ^ i32(v129);
      const i32 v132 = v131 * 16;
      const i32 v133 = v130 + v132;
      const i32 v134 = v118 + v133;
      const u32 v135 = u32(v134) / u32(8);
      const i32 v136 = i32(v135) * 8;
      const uint4 raw137 = load_shared<16>(arena + v136 + 2048, true);
      const uint4 raw138 = load_shared<16>(arena + v136 + 3072, true);
      const uint4 raw139 = load_shared<16>(arena + v136 + 4096, true);
      const uint4 raw140 = load_shared<16>(arena + v136 + 5120, true);
      const double v141 = bitcast<double>(u64(raw127.w) << 32 | raw127.z);
      const double v142 = bitcast<double>(u64(raw137.w) << 32 | raw137.z);
      const double v143 = bitcast<double>(u64(raw127.y) << 32 | raw127.x);
      const double v144 = bitcast<double>(u64(raw137.y) << 32 | raw137.x);
      const double v145 = fma(v143, v144, acc_8);
      const double v146 = fma(v141, v142, v145);
      // ... 4 more of the last 4 lines: 2f08a0da
      const double v163 = fma(v160, v148, acc_13);
      const double v164 = fma(v159, v147, v163);
      // ... 2 more of the last 2 lines: 32ad4344
      acc_8 = v146;
      // ... 7 more of the last 1 lines: 4dcb09f3
    }
    // Hand the stage back.
    arrive(arena + 12304 + 8 * i32(v116));
    acc_0 = acc_8;
    // ... 7 more of the last 1 lines: 4206a799
  }
  // Put the sums into the staging buffer.
  __syncthreads();
  const u32 v169 = u32(thread) / u32(8);
  const i32 v170 = i32(v169) * 32;
  const u32 v171 = u32(thread) % u32(8);
  const u32 v172 = u32(i32(v169)) % u32(4);
  const i32 v173 = i32(v172) * 2;
  const u32 v174 = u32(i32(v169)) % u32(2);
  const i32 v175 = v173 + i32(v174);
  const i32 v176 = v175 ^ 0;
  const i32 v177 = v176 * 2;
  const i32 v178 = i32(v171) ^ v177;
  const i32 v179 = v170 + v178;
  const i32 v180 = v179 * 8;
  store_shared<8>(arena + v180 + 0, true, u32(bitcast<u64>(acc_0) >> 0), u32(bitcast<u64>(acc_0) >> 32));
  const i32 v181 = i32(v171) + 8;
  const i32 v182 = v181 ^ v177;
  const i32 v183 = v170 + v182;
  const i32 v184 = v183 * 8;
  store_shared<8>(arena + v184 + 0, true, u32(bitcast<u64>(acc_1) >> 0), u32(bitcast<u64>(acc_1) >> 32));
  const i32 v185 = i32(v171) + 16;
  const u32 v186 = u32(v185) / u32(16);
  const i32 v187 = v175 ^ i32(v186);
  const i32 v188 = v187 * 2;
  // ... 1 more of the last 8 lines: 21193424
  const i32 v196 = v192 ^ v195;
  const i32 v197 = v170 + v196;
  const i32 v198 = v197 * 8;
  store_shared<8>(arena + v198 + 0, true, u32(bitcast<u64>(acc_3) >> 0), u32(bitcast<u64>(acc_3) >> 32));
  // ... 4 more of the last 1 lines: 85ae8cf7
  __syncthreads();
  const bool v199 = 0 < in_vectors;
  if (v199) {
    // Epilogue: finish and store the results, 2 at a time.
    const i32 v200 = M - v12;
    const i32 v201 = minimum(v200, 16);
    const i32 v202 = maximum(v201, 0);
    const i32 v203 = v202 * 16;
    const i32 v204 = v203 + 127;
    const u32 v205 = u32(v204) / u32(128);
    #pragma unroll 1
    for (i32 step_0 = 0; step_0 < i32(v205); step_0 += 1) {
      const i32 v206 = step_0 * 128;
      const i32 v207 = v206 + thread;
      const u32 v208 = u32(v207) / u32(16);
      const i32 v209 = i32(v208) * 32;
      const u32 v210 = u32(thread) % u32(16);
      const i32 v211 = i32(v210) * 2;
      const u32 v212 = u32(i32(v208)) % u32(4);
      const i32 v213 = i32(v212) * 2;
      const u32 v214 = u32(i32(v208)) % u32(2);
      const i32 v215 = v213 + i32(v214);
      const u32 v216 = u32(v211) / u32(16);
      const i32 v217 = v215 ^ i32(v216);
      const i32 v218 = v217 * 2;
      const i32 v219 = v211 ^ v218;
      const i32 v220 = v209 + v219;
      const i32 v221 = v220 * 8;
      const i32 v222 = v12 + i32(v208);
      const bool v223 = v222 < M;
      const i32 v224 = v15 + v211;
      const bool v225 = v224 < 32;
      const bool v226 = v223 & v225;
      const uint4 raw227 = load_shared<16>(arena + v221 + 0, v226);
      const i32 v228 = v222 + 4;
      const bool v229 = v228 < M;
      const bool v230 = v229 & v225;
      const uint4 raw231 = load_shared<16>(arena + v221 + 1024, v230);
      const double v232 = bitcast<double>(u64(raw227.y) << 32 | raw227.x);
      const double v233 = bitcast<double>(u64(raw227.w) << 32 | raw227.z);
      const i64 v234 = i64(v222) * result_stride0;
      const i64 v235 = i64(v224) * result_stride1;
      const i64 v236 = v234 + v235;
      store<16>(result + v236, v226, u32(bitcast<u64>(v232) >> 0), u32(bitcast<u64>(v232) >> 32), u32(bitcast<u64>(v233) >> 0), u32(bitcast<u64>(v233) >> 32));
      const double v237 = bitcast<double>(u64(raw231.y) << 32 | raw231.x);
      const double v238 = bitcast<double>(u64(raw231.w) << 32 | raw231.z);
      const i64 v239 = i64(v222) + i64(4);
      const i64 v240 = v239 * result_stride0;
      const i64 v241 = v240 + v235;
      store<16>(result + v241, v230, u32(bitcast<u64>(v237) >> 0), u32(bitcast<u64>(v237) >> 32), u32(bitcast<u64>(v238) >> 0), u32(bitcast<u64>(v238) >> 32));
    }
  }
  const bool v242 = !v199;
  if (v242) {
    // Epilogue: finish and store the results, 1 at a time.
    const i32 v243 = M - v12;
    const i32 v244 = minimum(v243, 16);
    const i32 v245 = maximum(v244, 0);
    const i32 v246 = v245 * 32;
    const i32 v247 = v246 + 255;
    const u32 v248 = u32(v247) / u32(256);
    #pragma unroll 1
    for (i32 step_1 = 0; step_1 < i32(v248); step_1 += 1) {
      const i32 v249 = step_1 * 256;
      const i32 v250 = v249 + thread;
      const u32 v251 = u32(v250) / u32(32);
      const i32 v252 = i32(v251) * 32;
      const u32 v253 = u32(thread) % u32(32);
      const u32 v254 = u32(i32(v251)) % u32(4);
      const i32 v255 = i32(v254) * 2;
      const u32 v256 = u32(i32(v251)) % u32(2);
      const i32 v257 = v255 + i32(v256);
      const u32 v258 = u32(i32(v253)) / u32(16);
      const i32 v259 = v257 ^ i32(v258);
      const i32 v260 = v259 * 2;
      const i32 v261 = i32(v253) ^ v260;
      const i32 v262 = v252 + v261;
      const i32 v263 = v262 * 8;
      const i32 v264 = v12 + i32(v251);
      const bool v265 = v264 < M;
      const i32 v266 = v15 + i32(v253);
      const bool v267 = v266 < 32;
      const bool v268 = v265 & v267;
      const uint4 raw269 = load_shared<8>(arena + v263 + 0, v268);
      const i32 v270 = i32(v251) + 2;
      const u32 v271 = u32(v270) % u32(4);
      const i32 v272 = i32(v271) * 2;
      const u32 v273 = u32(v270) % u32(2);
      const i32 v274 = v272 + i32(v273);
      const i32 v275 = v274 ^ i32(v258);
      const i32 v276 = v275 * 2;
      const i32 v277 = i32(v253) ^ v276;
      const i32 v278 = v252 + v277;
      const i32 v279 = v278 * 8;
      const i32 v280 = v264 + 2;
      const bool v281 = v280 < M;
      const bool v282 = v281 & v267;
      const uint4 raw283 = load_shared<8>(arena + v279 + 512, v282);
      // ... 2 more of the last 4 lines: da0b6417
      const double v292 = bitcast<double>(u64(raw269.y) << 32 | raw269.x);
      const i64 v293 = i64(v264) * result_stride0;
      const i64 v294 = i64(v266) * result_stride1;
      const i64 v295 = v293 + v294;
      store<8>(result + v295, v268, u32(bitcast<u64>(v292) >> 0), u32(bitcast<u64>(v292) >> 32));
      const double v296 = bitcast<double>(u64(raw283.y) << 32 | raw283.x);
      const i64 v297 = i64(v264) + i64(2);
      const i64 v298 = v297 * result_stride0;
      // ... 2 more of the last 5 lines: 9c63faa6
      const i64 v307 = v306 + v294;
      store<8>(result + v307, v290, u32(bitcast<u64>(v304) >> 0), u32(bitcast<u64>(v304) >> 32));
    }
  }
}
