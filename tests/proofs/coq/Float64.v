(* Float64 in Flocq: 53 bits, gradual underflow, ties to even. The exponent has no upper limit, so
   this is IEEE 754 arithmetic for as long as nothing overflows. *)
Require Export Python.
From Flocq Require Export Core.

Definition format := FLT_exp (-1074) 53.
Definition is_float64 := generic_format radix2 format.
Definition nearest := round radix2 format ZnearestE.
Definition two_to := bpow radix2.

Definition finite_part x := match x with Finite a => a | _ => 0 end.
Definition nearest_extended x := match x with Finite a => Finite (nearest a) | _ => x end.

(* A sum by [add], unless a term is infinite or NaN. *)
Definition sum_extended (add : nat -> weights -> R) n f :=
  match Extended.sum n f with
  | Finite _ => Finite (add n (fun i => finite_part (f i)))
  | special => special
  end.

(* math.isclose *)
Definition isclose64 (rel_tol a b : R) :=
  at_most (nearest (Rabs (a - b))) (nearest (rel_tol * larger (Rabs a) (Rabs b))).

(* f returns one of the two floats next to the true exp. *)
Definition faithful_exp (f : R -> R) := forall x,
  f x = round radix2 format Zfloor (exp x) \/ f x = round radix2 format Zceil (exp x).
