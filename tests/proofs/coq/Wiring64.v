(* [boost], [predict] and [training_bounds] again, with every operation rounded. They are joined as
   in Wiring.v and Run.v, which quote the Python. This file too is written by hand and trusted. *)
Require Export PyFloat64 Run.

Section Rounded.
  (* [sum64] is np.sum. [add64] adds arrays, as reduce(np.add, ...) does, and is np.cumsum too. *)
  Variables (exp64 log64 : R -> R) (sum64 add64 : nat -> weights -> R).

  (* The kept rounds. *)
  Definition boost64 m K (y : labels) w rounds eta variant (learn : learner) guard : list round :=
    let rules := variant_named variant K in
    let safe_step := guarded guard (step64 exp64 log64 sum64 m) in
    let k := INR (Variant.k rules) in
    fst (until_stop64 (adaboost rounds 0 (with_answers learn) w y eta k safe_step) rules).

  (* For at least one round. *)
  Definition predict64 m K (kept : list round) : labels :=
    elect64 sum64 add64 m K (length kept) (alphas kept) (ballots m K kept).

  Definition log_bound64 (kept : list round) :=
    let logs := map (fun j => log64 (z64 exp64 (error j) (weight j))) kept in
    add64 (length kept) (fun j => nth j logs 0).

  (* The last of the training bounds. A perfect round's Z is 0, and exp(log 0) is 0. *)
  Definition bound64 (kept : list round) :=
    if existsb (fun j => isinf (Round.alpha j)) kept then 0 else exp64 (log_bound64 kept).
End Rounded.
