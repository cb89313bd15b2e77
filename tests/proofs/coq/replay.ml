(* Runs the extracted model. It reads the name of a task and its arguments, as numbers separated
   by spaces, and prints each result on a line of its own. *)
open Model

(* Extracted.v makes the reals floats, but Coq's module signature hides that. *)
let of_float : float -> RbaseSymbolsImpl.coq_R = Obj.magic
let to_float : RbaseSymbolsImpl.coq_R -> float = Obj.magic

let of_extended = function
  | Finite x -> to_float x
  | Infinity -> infinity
  | MinusInfinity -> neg_infinity
  | NaN -> nan

let word () = Scanf.scanf " %s" Fun.id
let integer () = int_of_string (word ())
let number () = of_float (float_of_string (word ()))
let extended () =
  let x = float_of_string (word ()) in
  if Float.is_nan x then NaN else if x = infinity then Infinity else Finite (of_float x)
let array length read = Array.get (Array.init length (fun _ -> read ()))

let print length f =
  for i = 0 to length - 1 do Printf.printf "%.17g " (f i) done;
  print_newline ()

let print_list values f = print (List.length values) (fun j -> f (List.nth values j))

let stop_number = function
  | Stop.Coq_rounds -> 0.
  | Stop.Coq_perfect -> 1.
  | Stop.Coq_chance -> 2.
  | Stop.Coq_too_weak -> 3.
  | Stop.Coq_precision -> 4.

let run_boost () =
  let m = integer () in
  let k = integer () in
  let variant = if word () = "samme" then Samme else M1 in
  let eta = number () in
  let rounds = integer () in
  let guard_at = integer () in
  let w = array m number in
  let y = array m integer in
  let y_hats = array rounds (fun () -> array m integer) in
  let kept, stop = boost m k y w rounds eta variant (fun t _ -> y_hats t) (( = ) guard_at) in
  print 1 (fun _ -> stop_number stop);
  print_list kept (fun j -> to_float j.Round.r);
  print_list kept (fun j -> of_extended j.Round.alpha);
  print 1 (fun _ -> to_float (z_product kept));
  print m (fun i -> float (predict m k 0 kept i));
  print (m * k) (fun n -> of_extended (votes m k kept (n mod k) (n / k)));
  print m (fun i -> of_extended (margins m k kept y i))

let run_search () =
  let m = integer () in
  let k = integer () in
  let features = integer () in
  let x = array features (fun () -> array m extended) in
  let y = array m integer in
  let w = array m number in
  let cuts = every_cut m features x (fun i -> to_float (w i) > 0.) in
  let stump = search m k x y w (List.length cuts) (List.nth cuts) in
  let print_stump stump =
    let labels = List.init 3 (fun branch -> float (label_of stump branch)) in
    print_list (float stump.Stump.feature :: of_extended stump.Stump.threshold :: labels) Fun.id
  in
  print_list cuts (fun (feature, _) -> float feature);
  print_list cuts (fun (_, threshold) -> of_extended threshold);
  print_stump stump;
  print_stump (least_error_stump m k features x y w);
  print m (fun i -> float (answer m x stump i))

let run_floor () =
  let k = integer () in
  let bins = integer () in
  let table () = array k (fun () -> array bins number) in
  let left = table () in
  let inside = table () in
  let right = table () in
  print bins (fun bin -> to_float (error_floor k bins left inside right bin))

let run_extension is_m2 =
  let m = integer () in
  let k = integer () in
  let eta = number () in
  let smoothing = number () in
  let rounds = integer () in
  let guard = ( = ) (integer ()) in
  let w = array m number in
  let y = array m integer in
  let tables = array rounds (fun () -> array k (fun () -> array m number)) in
  let report kept ballot bound =
    print_list kept (fun j -> to_float j.Round.r);
    print_list kept (fun j -> of_extended j.Round.alpha);
    print 1 (fun _ -> to_float bound);
    print m (fun i -> float (graded_predict m k 0 ballot kept i))
  in
  if is_m2 then
    let kept, _ = boost_m2 m k y w rounds eta (fun t _ -> tables t) guard in
    report kept (m2_ballot k) (m2_reported k kept)
  else
    let kept = boost_real m y w rounds eta smoothing (fun t _ -> tables t) guard in
    report kept (real_ballot m smoothing) (real_reported m y eta kept)

let () =
  match word () with
  | "boost" -> run_boost ()
  | "search" -> run_search ()
  | "floor" -> run_floor ()
  | "m2" -> run_extension true
  | "real" -> run_extension false
  | task -> failwith task
